#include "loaders/predictions/Matcher.h"

#include "model/files/Path.h"

namespace proofsheet::predictions {
namespace {

QString stemKey(const QString& name)
{
    return (path::isImage(name) ? path::stem(name) : path::fileName(name)).toString().toCaseFolded();
}

} // namespace

void Matcher::Misses::add(const QString& example)
{
    ++count;
    if (examples.size() < 3 && !examples.contains(example))
        examples.append(example);
}

void Matcher::index(QMultiHash<QString, Row>& samples, const std::function<QString(Row)>& keyOf) const
{
    for (const Row sample : rowsUpTo(samples.isEmpty() ? m_truth.samples.size() : 0)) {
        if (m_split == 0 || m_truth.samples.splits[sample] & m_split)
            samples.insert(keyOf(sample), sample);
    }
}

Row Matcher::only(const QList<Row>& candidates, const QString& what)
{
    SplitSet splits = 0;
    for (const Row sample : candidates)
        splits |= m_truth.samples.splits[sample];
    if (candidates.size() > 1 && m_ambiguity.isEmpty()
        && splits != m_truth.samples.splits[candidates.first()])
        m_ambiguity = phrase("%1 occurs in %2; say which split the predictions are for (--split)", what,
                             m_truth.splitsIn(splits).join(u" and "));
    return candidates.size() == 1 ? candidates.first() : noRow;
}

Row Matcher::sampleNamed(const QString& name)
{
    index(m_byStem, [this](Row sample) { return stemKey(m_truth.samples.name.text(sample)); });
    const QList<Row> namesakes = m_byStem.values(stemKey(name));
    QList<Row> exact;
    std::ranges::copy_if(namesakes, std::back_inserter(exact), [&](Row sample) {
        return (u'/' + name).endsWith(u'/' + m_truth.samples.name.text(sample));
    });
    return only(exact.isEmpty() ? namesakes : exact, u"the image "_s + name);
}

Row Matcher::sampleWithId(const QString& id)
{
    index(m_byId, [this](Row sample) {
        if (m_truth.samples.id[sample] != noId)
            return m_truth.idTexts->text(m_truth.samples.id[sample]);
        // Ultralytics writes a stem of digits as a number.
        const QString stem = stemKey(m_truth.samples.name.text(sample));
        return stem.toLongLong() > 0 ? QString::number(stem.toLongLong()) : stem;
    });
    const QList<Row> found = m_byId.values(id);
    return found.isEmpty() && id.toLongLong() == 0 ? sampleNamed(id) : only(found, u"the image id "_s + id);
}

qint32 Matcher::classNamed(const QString& name) const
{
    // The last of two namesakes, since Roboflow's first is an unused parent.
    const QStringList names = m_truth.categoryNames();
    if (names.contains(name))
        return qint32(names.lastIndexOf(name));
    const auto found = std::ranges::find_if(names, [&](const QString& other) {
        return other.trimmed().compare(name.trimmed(), Qt::CaseInsensitive) == 0;
    });
    return found == names.end() ? -1 : qint32(found - names.begin());
}

Result<QStringList> Matcher::outcome(qint64 matched) const
{
    if (!m_ambiguity.isEmpty())
        return fail(m_ambiguity);
    QStringList sentences;
    const auto say = [&](const Misses& misses, const char* reason) {
        if (misses.count > 0)
            sentences.append(phrase("%1 did not match: %2 (such as %3).", counted(misses.count, "prediction"),
                                    reason, misses.examples.join(u", ")));
    };
    say(m_unknownImages, "the dataset has no such image");
    say(m_unknownClasses, "the dataset has no such class");
    say(m_unusable, "there is no usable score or shape");
    if (matched == 0)
        return fail(sentences.isEmpty()
                        ? u"it holds no predictions"_s
                        : u"none of the predictions fits this dataset. "_s + sentences.join(u' '));
    return sentences;
}

} // namespace proofsheet::predictions
