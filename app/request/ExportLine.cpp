#include "app/request/ExportLine.h"

#include <QRegularExpression>

namespace proofsheet {
namespace {

QString shellWord(QString word)
{
    static const QRegularExpression plain(u"\\A[A-Za-z0-9_./,:=+@%-]+\\z"_s);
    return plain.match(word).hasMatch() ? word : u'\'' + word.replace(u'\'', u"'\\''"_s) + u'\'';
}

class Words {
public:
    void add(const QString& word) { m_words.append(shellWord(word)); }
    void flag(const char* name, bool isSet) { m_words += isSet ? QStringList{toText(name)} : QStringList(); }
    void option(const char* name, const QString& value, bool isSet = true)
    {
        if (isSet && !value.isEmpty())
            m_words.append(toText(name) + (value.startsWith(u'-') ? u'=' : u' ') + shellWord(value));
    }
    QString line() const { return m_words.join(u' '); }

private:
    QStringList m_words{u"proofsheet"_s, u"export"_s};
};

void addRequest(Words& words, const Request& request)
{
    const OpenOptions& open = request.open;
    words.option("--format", open.format);
    words.option("--reading", QString::number(open.reading), open.reading > 0);
    words.option("--image-root", open.imageRoot);
    words.option("--classes", open.classes);
    words.flag("--with-background", open.withBackground);
    words.option("--voc-origin", QString::number(open.vocOrigin.value_or(0)), open.vocOrigin.has_value());
    words.option("--celeba-images", toText(std::array{"", "aligned", "wild"}[size_t(open.celebaImages)]));
    words.flag("--switch-exif", open.switchesExifFrame);
    words.option("--id-column", open.idColumn);
    words.option("--label-column", open.labelColumn);

    const Filter& filter = request.filter;
    words.option("--split", request.splits.join(u','));
    words.option("--where", filter.query);
    // Without a limit, the order does not change what is written.
    if (filter.limit) {
        words.option("--sort", filter.sortField + (filter.descending ? u":desc"_s : QString()),
                     !filter.sortField.isEmpty());
        words.option("--shuffle", QString::number(filter.shuffleSeed.value_or(0)),
                     filter.shuffleSeed.has_value());
        words.option("--limit", QString::number(*filter.limit));
    }
    words.option("--predictions", request.predictions);
    words.option("--min-score", exactText(request.leastScore.value_or(0)), request.leastScore.has_value());
    words.option("--match-iou", exactText(request.matchOverlap.value_or(0)),
                 request.matchOverlap.has_value());
}

} // namespace

QStringList imageModeNames()
{
    return {u"copy"_s, u"link"_s, u"none"_s};
}

QStringList yoloTaskNames()
{
    return {u"auto"_s, u"boxes"_s, u"polygons"_s, u"pose"_s};
}

QStringList labelColumnNames()
{
    return {u"name"_s, u"index"_s, u"one-hot"_s};
}

QString exportLine(const Request& request, const ExportOptions& options)
{
    Words words;
    const auto choice = [&words](const char* name, const QStringList& spellings, auto value) {
        words.option(name, spellings[int(value)], int(value) != 0);
    };
    words.add(request.open.path);
    words.add(options.target);
    addRequest(words, request);
    words.option("--to", options.format);
    choice("--images", imageModeNames(), options.images);
    words.flag("--matching-objects", options.onlyMatchingObjects);
    words.flag("--drop-rejected", options.dropsRejected);
    words.option("--transform", options.transform.pipeline.text());
    words.option("--seed", QString::number(options.transform.seed), options.transform.seed != 0);
    words.option("--fix", options.repairs.join(u','));
    for (const auto& [from, to] : options.renamedClasses.asKeyValueRange())
        words.option("--rename-class", phrase("%1=%2", from, to));
    for (const QString& name : options.droppedClasses)
        words.option("--drop-class", name);
    QStringList shares;
    for (const auto& [split, share] : options.newSplit)
        shares.append(phrase("%1=%2", split, exactText(share)));
    words.option("--resplit", shares.join(u','));
    choice("--yolo-task", yoloTaskNames(), options.yoloTask);
    choice("--label-as", labelColumnNames(), options.labelColumns);
    words.option("--label-from", options.labelField);
    words.flag("--crops", options.crops);
    return words.line();
}

} // namespace proofsheet
