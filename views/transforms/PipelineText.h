#pragma once

#include "model/items/Previewer.h"

#include <QPlainTextEdit>

namespace proofsheet {

/// The pipeline in its text form. What is typed applies as soon as it makes sense.
class PipelineText : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit PipelineText(Previewer& previewer);

    /// Empty while the text is sound.
    const QString& problem() const { return m_problem; }

signals:
    void problemChanged();

private:
    void follow();
    void apply();
    void showProblem(const std::optional<Error>& error);

    Previewer& m_previewer;
    /// What the text stands for.
    Pipeline m_pipeline;
    QString m_problem;
    bool m_isFollowing = false;
};

} // namespace proofsheet
