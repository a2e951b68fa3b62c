#include "views/inspector/SampleFacts.h"

#include "model/checks/Findings.h"
#include "model/checks/PixelMeasures.h"
#include "model/evaluation/Predictions.h"
#include "model/files/Path.h"
#include "model/query/Syntax.h"
#include "model/review/Tags.h"
#include "views/common/Theme.h"
#include "views/overlay/Colours.h"

#include <QLocale>
#include <QUrl>

namespace proofsheet {
namespace {

class FactSheet {
public:
    explicit FactSheet(const QPalette& palette) : m_quiet(quietText(palette).name()) {}

    static QString escaped(const QString& text)
    {
        return (text.size() > 2000 ? text.left(2000) + u'…' : text).toHtmlEscaped();
    }
    static QString link(const QString& text, const QString& query)
    {
        return phrase("<a style='text-decoration:none' href='query:%1'>%2</a>",
                      QUrl::toPercentEncoding(query).constData(), escaped(text));
    }

    void title(const QString& text)
    {
        m_html += phrase("<p style='font-weight:600; margin:0 0 4px 0'>%1</p>", escaped(text));
    }
    void fact(const QString& name, const QString& text) { richFact(name, escaped(text)); }
    void richFact(const QString& name, const QString& html)
    {
        if (!html.isEmpty())
            m_rows += phrase("<tr><td style='color:%1; padding:1px 12px 1px 0; white-space:pre'>%2</td><td "
                             "style='padding:1px 0'>%3</td></tr>",
                             m_quiet, escaped(name.left(24)), html);
    }
    void section(const char* heading, const QStringList& htmlItems)
    {
        closeTable();
        if (!htmlItems.isEmpty())
            m_html +=
                phrase("<p style='color:%1; font-weight:600; margin:10px 0 0 0'>%2</p>", m_quiet, heading);
        for (const QString& item : htmlItems)
            m_html += phrase("<p style='margin:5px 0 0 0'>%1</p>", item);
    }

    /// Values as facts; it gives the flags that are set, as links.
    QStringList attributes(const std::vector<Attribute>& list, Row row, const Dataset& dataset)
    {
        QStringList set;
        for (const Attribute& attribute : list) {
            const QVariant value = attribute.value(row);
            const QString query =
                phrase("%1 = %2", query::quoted(attribute.name), query::quoted(displayText(value)));
            if (attribute.kind == Attribute::Kind::Flag && value.toBool())
                set.append(link(attribute.name, query::quoted(attribute.name)));
            else if (attribute.name == "identity"_L1 && value.isValid())
                richFact(u"Identity"_s, phrase("%1 &nbsp; %2", escaped(displayText(value)),
                                               link(u"Show all of this identity"_s, query)));
            else if (&attribute == dataset.labels() && !attribute.codes.empty() && value.isValid())
                richFact(u"Label"_s,
                         phrase("%1 (index %2) &nbsp; %3", escaped(value.toString()),
                                attribute.codes[row] + dataset.firstClassNumber, link(u"Show all"_s, query)));
            else if (attribute.kind != Attribute::Kind::Flag)
                fact(attribute.name, displayText(value));
        }
        return set;
    }

    QString html()
    {
        closeTable();
        return m_html;
    }

private:
    void closeTable()
    {
        m_html += m_rows.isEmpty() ? QString()
                                   : phrase("<table cellspacing='0'>%1</table>", std::exchange(m_rows, {}));
    }

    QString m_quiet;
    QString m_html;
    QString m_rows;
};

QString sizeText(QSize size)
{
    return size.isEmpty() ? QString() : u"%1 × %2"_s.arg(size.width()).arg(size.height());
}

QString nearestLabel(const Snapshot& snapshot, const Snapshot::Object& prediction)
{
    const ObjectTable& labels = snapshot.dataset->objects;
    QString nearest = u"none overlaps it"_s;
    double most = 0;
    for (const Row row : labels.ofSample[prediction.sample()]) {
        if (const double overlap = intersectionOverUnion(labels.box[row], prediction.box().value_or(Box()));
            overlap > most) {
            most = overlap;
            nearest = phrase("%1, IoU %2", snapshot.dataset->categories[labels.category[row]].name,
                             QString::number(overlap, 'f', 2));
        }
    }
    return nearest;
}

QStringList findingLines(const Snapshot& snapshot, Row sample)
{
    constexpr qsizetype mostLines = 12;
    QStringList lines;
    for (const Finding* finding :
         snapshot.findings ? snapshot.findings->ofSample(sample) : std::vector<const Finding*>()) {
        if (lines.size() < mostLines && !findCheck(finding->check)->isAboutWholeClass()) {
            lines.append(
                phrase("<span style='color:%1'>●</span> %2: %3",
                       severityColour(findCheck(finding->check)->severity).name(),
                       FactSheet::link(toText(finding->check), phrase("finding = %1", finding->check)),
                       FactSheet::escaped(finding->message)));
        }
    }
    return lines;
}

} // namespace

QString sampleFacts(const Snapshot& snapshot, Row sample, const Scene* scene, const QPalette& palette)
{
    const Dataset& dataset = *snapshot.dataset;
    const QSize declared = dataset.samples.imageSize[sample];
    const bool hasPixels = scene && !scene->pixels.isNull();
    FactSheet sheet(palette);
    sheet.title(dataset.samples.name.text(sample));
    if (hasPixels && scene->size != declared && !declared.isEmpty())
        sheet.fact(u"Size"_s, phrase("%1, but declared as %2", sizeText(scene->size), sizeText(declared)));
    else
        sheet.fact(u"Size"_s, sizeText(hasPixels ? scene->size : declared));
    if (dataset.expectsImages) {
        const QString type =
            hasPixels ? phrase("%1, %2", scene->header.type.toUpper().constData(),
                               QLocale::c().formattedDataSize(scene->fileSize, 0, QLocale::DataSizeSIFormat))
                      : u" "_s;
        sheet.fact(u"File"_s, scene && scene->imageProblem ? scene->imageProblem->message : type);
        sheet.fact(u"Folder"_s, scene && !scene->imagePath.isEmpty() ? path::relative(
                                    path::parent(scene->imagePath), path::parent(dataset.root))
                                                                     : QString());
    }
    if (hasPixels && scene->header.orientation)
        sheet.fact(u"EXIF"_s, scene->header.isShownUpright(declared, dataset.exifFrame)
                                  ? u"turned upright"_s
                                  : u"shown as stored"_s);
    sheet.fact(u"Split"_s, dataset.splitsOf(sample).join(u", "));
    sheet.fact(u"Id"_s, dataset.idTexts->text(dataset.samples.id[sample]));
    sheet.fact(u"Tags"_s, snapshot.tags ? snapshot.tags->ofSample(sample).join(u", ") : QString());
    if (snapshot.measures && snapshot.measures->measures[sample].hasPixels())
        sheet.fact(u"Pixels"_s, phrase("brightness %1, sharpness %2", snapshot.measures->brightness(sample),
                                       snapshot.measures->sharpness(sample)));
    const QStringList flags = sheet.attributes(dataset.samples.attributes, sample, dataset);
    sheet.section("Attributes", flags.isEmpty() ? flags : QStringList{flags.join(u", ")});
    sheet.section("Findings", findingLines(snapshot, sample));
    QStringList captions;
    std::ranges::transform(dataset.captionsOf(sample), std::back_inserter(captions), FactSheet::escaped);
    sheet.section("Captions", captions);
    return sheet.html();
}

QString objectFacts(const Snapshot& snapshot, Row row, const Scene* scene, const QPalette& palette)
{
    const Dataset& dataset = *snapshot.dataset;
    const Snapshot::Object object = snapshot.object(row);
    const QString& name = dataset.categories[object.category()].name;
    FactSheet sheet(palette);
    sheet.richFact(u"Class"_s,
                   phrase("%1 (index %2)<br>%3", FactSheet::escaped(name),
                          object.category() + dataset.firstClassNumber,
                          FactSheet::link(u"Show all of this class"_s, u"class = "_s + query::quoted(name))));
    const SceneObject* drawn = scene ? scene->object(row) : nullptr;
    if (const std::optional<Box> box = drawn ? drawn->box : object.box())
        sheet.fact(u"Box"_s, phrase("x %1, y %2, w %3, h %4", box->x, box->y, box->width, box->height));
    sheet.fact(u"Area"_s,
               std::isnan(object.table.area(object.row)) ? QString() : toText(object.table.area(object.row)));
    sheet.fact(u"Keypoints"_s, object.table.keypoints[object.row] > 0
                                   ? phrase("%1 labelled", object.table.keypoints[object.row])
                                   : QString());
    if (snapshot.matches)
        sheet.fact(u"Match"_s, Matches::outcomeNames().value(snapshot.matches->outcome[row]));
    if (snapshot.isPrediction(row)) {
        sheet.fact(u"Score"_s, QString::number(snapshot.predictions->scores[object.row], 'f', 3));
        sheet.fact(u"Nearest label"_s, nearestLabel(snapshot, object));
        return sheet.html();
    }
    sheet.fact(u"Id"_s, dataset.idTexts->text(dataset.objects.id[row]));
    sheet.fact(u"Tags"_s, snapshot.tags ? snapshot.tags->ofObject(row).join(u", ") : QString());
    sheet.richFact(u"Flags"_s, sheet.attributes(dataset.objects.attributes, row, dataset).join(u", "));
    return sheet.html();
}

} // namespace proofsheet
