#include "views/transforms/PipelineText.h"

#include <QScopedValueRollback>

namespace proofsheet {

PipelineText::PipelineText(Previewer& previewer) : m_previewer(previewer)
{
    setAccessibleName(u"Pipeline as text"_s);
    setPlaceholderText(u"Choose a preset, add a step, or type:\nresize(256), center_crop(224)"_s);
    setTabChangesFocus(true);
    setFixedHeight(fontMetrics().lineSpacing() * 3 + 18);
    connect(this, &QPlainTextEdit::textChanged, this, &PipelineText::apply);
    connect(&previewer, &Previewer::changed, this, &PipelineText::follow);
}

void PipelineText::follow()
{
    if (const Pipeline& pipeline = m_previewer.transform().pipeline;
        std::exchange(m_pipeline, pipeline) != pipeline) {
        const QScopedValueRollback following(m_isFollowing, true);
        setPlainText(pipeline.text());
        showProblem({});
    }
}

void PipelineText::apply()
{
    if (m_isFollowing)
        return;
    const Result<Pipeline> pipeline = Pipeline::parse(toPlainText());
    showProblem(pipeline ? std::nullopt : std::optional(pipeline.error()));
    if (pipeline)
        m_previewer.setPipeline(m_pipeline = *pipeline);
}

void PipelineText::showProblem(const std::optional<Error>& error)
{
    QList<QTextEdit::ExtraSelection> underlines;
    if (const int length = document()->characterCount() - 1; error && error->position >= 0 && length > 0) {
        QTextEdit::ExtraSelection& underline =
            underlines.emplace_back(QTextEdit::ExtraSelection{textCursor()});
        const int from = std::min(int(error->position), length - 1);
        underline.cursor.setPosition(from);
        underline.cursor.setPosition(std::clamp(from + int(error->length), from + 1, length),
                                     QTextCursor::KeepAnchor);
        underline.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        underline.format.setUnderlineColor(Qt::red);
    }
    setExtraSelections(underlines);
    m_problem = error ? error->message : QString();
    emit problemChanged();
}

} // namespace proofsheet
