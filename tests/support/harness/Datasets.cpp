#include "tests/support/harness/Datasets.h"

#include "loaders/predictions/LoadPredictions.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <zip.h>

namespace proofsheet::test {
namespace {

QString attributesText(const std::vector<Attribute>& attributes, Row row)
{
    QStringList parts;
    for (const Attribute& attribute : attributes) {
        if (attribute.value(row).isValid())
            parts.append(phrase("%1=%2", attribute.name, displayText(attribute.value(row))));
    }
    parts.sort();
    return parts.join(u',');
}

QString shapeText(const Shape& shape, QSize size)
{
    QString text = shape.coversPixels() ? phrase(" mask %1", shape.pixels(size).area()) : QString();
    for (const Keypoint& point : shape.keypoints)
        text += phrase(" (%1 %2 %3)", point.position.x(), point.position.y(), point.visibility);
    return text;
}

QString datasetText(const Dataset& dataset, bool isFull)
{
    QStringList samples;
    for (const Row sample : rowsUpTo(dataset.samples.size())) {
        const QSize size = dataset.samples.imageSize[sample];
        const SampleShapes shapes = isFull ? must(dataset.shapes(sample, size)) : SampleShapes();
        QStringList objects;
        for (const Row object : dataset.objects.ofSample[sample]) {
            const std::optional<Box> box = dataset.objects.boxOf(object);
            QString text =
                phrase("%1 %2", dataset.categories[dataset.objects.category[object]].name,
                       box ? phrase("%1,%2,%3,%4", box->x, box->y, box->width, box->height) : u"-"_s);
            if (isFull)
                text += phrase(" #%1 {%2}%3", dataset.idTexts->text(dataset.objects.id[object]),
                               attributesText(dataset.objects.attributes, object),
                               shapeText(shapes.objects[objects.size()], size));
            objects.append(text);
        }
        QString head = (QStringList{dataset.samples.name.text(sample)} + dataset.splitsOf(sample)).join(u' ');
        if (isFull)
            head += phrase(" %1x%2 {%3} %4", size.width(), size.height(),
                           attributesText(dataset.samples.attributes, sample),
                           dataset.captionsOf(sample).join(u'/'));
        samples.append(objects.isEmpty() ? head : head + u": "_s + objects.join(u"; "));
    }
    return samples.join(u" | ");
}

} // namespace

Result<Opened> tryOpen(const QString& path, OpenOptions options)
{
    Progress progress;
    options.path = path;
    return openDataset(options, progress);
}

Loaded::Loaded(const QString& path, const OpenOptions& options, Needs more)
{
    const Opened opened = must(tryOpen(path, options));
    Progress progress;
    snapshot.dataset = opened.dataset;
    readings = opened.readings;
    must(Supplier().supply(snapshot, Need::Findings | Need::Tags | more, progress));
}

QString Loaded::outline() const
{
    return datasetText(**this, false);
}

QString Loaded::everything() const
{
    return datasetText(**this, true);
}

QString Loaded::faults() const
{
    QStringList ids;
    for (const Findings::GroupPtr& group : snapshot.findings->groups()) {
        const std::string_view id = group->check->id;
        if (group->check->severity > Severity::Info && id != "image-missing" && id != "class-rare"
            && id != "class-absent-from-split")
            ids.append(toText(id));
    }
    ids.sort();
    return ids.join(u' ');
}

QString Loaded::messages(const char* check) const
{
    QStringList lines;
    for (const Findings::GroupPtr& group : snapshot.findings->groups()) {
        for (const Finding& finding :
             group->check->id == check ? std::span(group->findings) : std::span<const Finding>())
            lines.append(phrase("%1: %2", placeOf(finding, snapshot), finding.message));
    }
    return lines.join(u'\n');
}

Selection Loaded::select(const QString& query) const
{
    return must(proofsheet::select({query}, Fields(snapshot)));
}

QString Loaded::names(const char* query) const
{
    QStringList found;
    for (const Row sample : select(toText(query)).samples)
        found.append(snapshot.dataset->samples.name.text(sample));
    return found.join(u' ');
}

Result<ExportReport> Loaded::exportTo(const QString& target, ExportOptions options, const QString& query,
                                      ExportMode mode) const
{
    Progress progress;
    options.target = target;
    return exportSelection(snapshot, select(query), options, mode, progress);
}

void Loaded::addPredictions(const QString& path, const QString& split, MatchThresholds thresholds)
{
    Progress progress;
    snapshot.predictions = shared(must(loadPredictions(snapshot.dataset, {path, split}, progress)));
    snapshot.matches = shared(matchPredictions(snapshot, thresholds));
    must(Supplier().checkLaterStages(snapshot, progress));
}

QByteArray cocoWith(const QByteArray& annotations)
{
    return R"({"images": [{"id": 1, "file_name": "a.jpg", "width": 100, "height": 80},
{"id": 2, "file_name": "b.jpg", "width": 100, "height": 80}],
"categories": [{"id": 1, "name": "cat", "keypoints": ["left_ear", "right_ear"]}, {"id": 2, "name": "dog"}],
"annotations": [)"
           + annotations + "]}";
}

QByteArray vocWith(const QByteArray& objects, const QByteArray& head)
{
    return "<annotation>\n" + head + "\n" + objects + "</annotation>\n";
}

QByteArray vocObject(const QByteArray& name, const QByteArray& corners, const QByteArray& more)
{
    const QByteArrayList values = corners.split(' ');
    return "<object>" + more + "<name>" + name + "</name><bndbox><xmin>" + values[0] + "</xmin><ymin>"
           + values[1] + "</ymin><xmax>" + values[2] + "</xmax><ymax>" + values[3]
           + "</ymax></bndbox></object>\n";
}

QByteArray withOrientation(QByteArray jpeg, int orientation)
{
    QByteArray segment =
        QByteArray::fromHex("ffe10022 457869660000 4d4d002a00000008 0001 0112000300000001 00000000 00000000");
    segment[29] = char(orientation);
    return jpeg.insert(2, segment);
}

QStringList filesBelow(const QString& folder)
{
    QStringList files;
    for (QDirIterator entry(folder, QDir::Files | QDir::Hidden | QDir::System, QDirIterator::Subdirectories);
         entry.hasNext();)
        files.append(QDir(folder).relativeFilePath(entry.next()));
    files.sort();
    return files;
}

QByteArray fingerprintOf(const QString& folder)
{
    QCryptographicHash hash(QCryptographicHash::Sha1);
    for (const QString& name : filesBelow(folder)) {
        const QFileInfo file(folder + u'/' + name);
        hash.addData(name.toUtf8().append(contentOf(file.filePath())));
        for (const QFileInfo& entry : {file, QFileInfo(file.path()), QFileInfo(folder)}) {
            for (const QDateTime& time : {entry.lastModified(), entry.metadataChangeTime()})
                hash.addData(QByteArray::number(time.toMSecsSinceEpoch()));
        }
    }
    return hash.result().toHex();
}

void copyFolder(const QString& from, const QString& to)
{
    for (const QString& name : filesBelow(from))
        generator::put(to + u'/' + name, contentOf(from + u'/' + name));
}

void zipFolder(const QString& folder, const QString& archive, const QString& prefix)
{
    QDir().mkpath(QFileInfo(archive).path());
    zip_t* zip = zip_open(qUtf8Printable(archive), ZIP_CREATE, nullptr);
    for (const QString& name : filesBelow(folder))
        zip_file_add(zip, qUtf8Printable(prefix + name),
                     zip_source_file(zip, qUtf8Printable(folder + u'/' + name), 0, 0), ZIP_FL_ENC_UTF_8);
    if (zip_close(zip) != 0)
        qFatal("cannot write %s", qPrintable(archive));
}

} // namespace proofsheet::test
