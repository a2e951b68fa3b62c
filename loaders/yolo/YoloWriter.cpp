#include "loaders/yolo/YoloWriter.h"

#include "loaders/common/Tokens.h"
#include "loaders/export/Numbers.h"
#include "loaders/json/Editing.h"
#include "loaders/yolo/YoloRecords.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"

namespace proofsheet::yolo {
namespace {

using Task = ExportOptions::YoloTask;
constexpr int decimals = 8;

/// A row has room for one ring. Each further one is reached over a bridge with no width, from the
/// nearest point, so that no part of an object is lost and holes stay holes.
QPolygonF asOneRing(const std::vector<QPolygonF>& rings)
{
    QPolygonF whole = rings.front();
    for (const QPolygonF& ring : std::span(rings).subspan(1)) {
        const auto nearest = [](const QPolygonF& points, QPointF to) {
            return std::ranges::min_element(
                       points, {}, [&](QPointF point) { return QPointF::dotProduct(point - to, point - to); })
                   - points.begin();
        };
        const qsizetype from = nearest(whole, ring.boundingRect().center());
        const qsizetype to = nearest(ring, whole[from]);
        whole = whole.first(from + 1) + ring.mid(to) + ring.first(to + 1) + whole.mid(from);
    }
    return whole;
}

class Writer {
public:
    explicit Writer(ExportJob& job) : m_job(job), m_task(job.options.yoloTask)
    {
        const ObjectTable& objects = job.dataset.objects;
        m_records = job.isSameFormat() ? static_cast<const YoloRecords*>(job.dataset.records.get()) : nullptr;
        Task own = Task::Boxes;
        if (m_records && m_records->pose.points > 0)
            own = Task::Pose;
        else if (m_records && objects.anyHas(rowsUpTo(objects.size()), ObjectTable::HasMask))
            own = Task::Polygons;
        m_task = m_task == Task::Automatic ? own : m_task;
        m_records = m_task == own ? m_records : nullptr;
        const auto richest = std::ranges::max_element(
            job.subset.classes, {}, [](const Category& category) { return category.keypointNames.size(); });
        m_poseClass = richest == job.subset.classes.end() ? Category() : *richest;
    }

    Result<> write()
    {
        if (m_task == Task::Pose && m_poseClass.keypointNames.isEmpty())
            return fail(u"no class names any keypoints, so there is no pose to write"_s);
        const int holds = ExportJob::Boxes | (m_task == Task::Polygons ? ExportJob::Masks : 0)
                          | (m_task == Task::Pose ? ExportJob::Keypoints : 0);
        if (Result<> begun = m_records ? Result<>() : m_job.beginConversion(holds, ExportJob::Frame::Upright);
            !begun)
            return begun;
        if (m_records) {
            m_job.loseFurtherSplits();
            m_job.lose(u"rows that could not be read"_s,
                       std::ranges::count_if(m_job.dataset.findings, [this](const Finding& finding) {
                           return finding.check == "record-invalid" && finding.object == noRow
                                  && m_job.subset.item(finding.sample);
                       }));
        }
        QStringList labelFiles;
        for (const ExportItem& item : m_job.subset.items) {
            const QString name =
                m_job.placeImage(item, u"images/"_s + folderOf(item.mainSplit), ExportJob::FlatUniqueStems);
            labelFiles.append(
                phrase("labels/%1/%2.txt", folderOf(item.mainSplit), path::stem(name).toString()));
        }
        const Result<> written =
            parallelSteps(m_job.subset.items.size(), m_job.progress, u"Writing labels"_s, [&](size_t place) {
                const ExportItem& item = m_job.subset.items[place];
                return (m_records && !m_job.movesShapes(item) ? copiedRows(item) : newRows(item))
                    .and_then([&](const QByteArray& rows) {
                        return m_job.output.write(labelFiles.at(qsizetype(place)), rows);
                    });
            });
        return written.and_then([this] { return m_job.output.write(u"data.yaml"_s, config()); });
    }

private:
    static QString folderOf(const QString& split) { return split.isEmpty() ? u"train"_s : split; }
    QByteArray classNumber(qint32 merged) const
    {
        return QByteArray::number(merged + m_job.dataset.firstClassNumber);
    }

    Result<QByteArray> copiedRows(const ExportItem& item) const
    {
        TextFile text;
        return m_records->labels(m_job.dataset, item.sample, text).map([&](const std::vector<Label>& labels) {
            QByteArray rows;
            const RowRange objects = m_job.dataset.objects.ofSample[item.sample];
            for (const Row object : objects) {
                const std::string_view row = labels[object - objects.first].text;
                if (!m_job.subset.has(object, Subset::Kept))
                    continue;
                const QByteArray number =
                    classNumber(m_job.subset.classOf[m_job.dataset.objects.category[object]]);
                const size_t classEnd = row.find_first_of(" \t,;");
                if (toText(row.substr(0, classEnd)).toDouble() != number.toDouble())
                    m_job.change(u"rows with a new class number, as data.yaml lists it"_s);
                rows += number + toText(row.substr(classEnd)).toUtf8() + '\n';
            }
            return rows;
        });
    }

    Result<QByteArray> newRows(const ExportItem& item) const
    {
        return m_job.sceneOf(item).map([&](Scene scene) {
            QByteArray rows;
            const QRectF frame(QPointF(), scene.size);
            for (SceneObject& object : scene.objects) {
                if (!m_job.acceptsBox(object))
                    continue;
                // Ultralytics discards an image for one value outside 0..1.
                const bool wasInside = frame.adjusted(-1e-6, -1e-6, 1e-6, 1e-6).contains(object.extent());
                if (scene.size.isEmpty()
                    || !transformObject(object, op::Crop{frame.toRect()}, scene.size, {}, false)
                    || object.extent().isEmpty()) {
                    m_job.lose(scene.size.isEmpty() ? u"objects of images whose size is not known"_s
                                                    : u"boxes with no area inside their image"_s);
                    m_job.dropObject(object.row);
                    continue;
                }
                m_job.change(u"boxes clipped to their image"_s, wasInside ? 0 : 1);
                rows += classNumber(object.category) + numbersOf(object, scene.size) + '\n';
            }
            return rows;
        });
    }

    QByteArray numbersOf(const SceneObject& object, QSize size) const
    {
        const auto pair = [&](QPointF point) {
            return ' ' + spelled(point.x() / size.width(), decimals) + ' '
                   + spelled(point.y() / size.height(), decimals);
        };
        const QRectF box = object.extent();
        QByteArray text;
        if (m_task == Task::Polygons) {
            std::vector<QPolygonF> rings =
                object.shape.mask ? object.shape.mask->outline() : object.shape.polygons;
            m_job.change(u"objects in several parts, joined into one polygon"_s, rings.size() > 1 ? 1 : 0);
            m_job.change(u"boxes without a mask, written as rectangles"_s, rings.empty() ? 1 : 0);
            for (const QPointF point :
                 rings.empty() ? QPolygonF(box).first(4) : QList<QPointF>(asOneRing(rings)))
                text += pair(point);
            return text;
        }
        text = pair(box.center()) + pair({box.width(), box.height()});
        for (qsizetype i = 0; m_task == Task::Pose && i < m_poseClass.keypointNames.size(); ++i) {
            const Keypoint point =
                size_t(i) < object.shape.keypoints.size() ? object.shape.keypoints[i] : Keypoint();
            const bool hasFlag = !m_records || m_records->pose.numbersPerPoint == 3;
            text += pair(point.isLabelled() ? point.position
                         : hasFlag          ? QPointF()
                                            : QPointF(-size.width(), -size.height()));
            text += hasFlag ? ' ' + QByteArray::number(point.visibility) : QByteArray();
        }
        return text;
    }

    /// JSON's strings and lists are YAML too, and keep a class called "no" or "1" a text.
    QByteArray config() const
    {
        QStringList splits;
        std::ranges::transform(m_job.subset.mainSplits(), std::back_inserter(splits), folderOf);
        QByteArray yaml;
        // Ultralytics insists on both keys.
        for (const QString& key : {u"train"_s, u"val"_s})
            yaml += splits.contains(key) ? QByteArray() : key.toUtf8() + ":\n";
        for (const QString& split : std::as_const(splits))
            yaml += (standardSplit(split).isEmpty() ? json::quotedText(split) : split.toUtf8()) + ": "
                    + json::quotedText(u"images/"_s + split) + '\n';
        if (m_task == Task::Pose) {
            const std::vector<int> mirrored = mirroredKeypoints(m_poseClass);
            QByteArrayList names;
            std::ranges::transform(m_poseClass.keypointNames, std::back_inserter(names), json::quotedText);
            yaml += "\nkpt_shape: "
                    + json::numberList(std::array{double(names.size()),
                                                  m_records ? double(m_records->pose.numbersPerPoint) : 3.0})
                    + "\nflip_idx: " + json::numberList(std::vector<double>(mirrored.begin(), mirrored.end()))
                    + "\nkpt_names:\n";
            for (qint32 merged = 0; merged < qint32(m_job.subset.classes.size()); ++merged)
                yaml += m_job.subset.classes[merged].keypointNames.isEmpty()
                            ? QByteArray()
                            : "  " + classNumber(merged) + ": " + json::joined(names) + '\n';
        }
        yaml += "\nnc: " + classNumber(qint32(m_job.subset.classes.size())) + "\nnames:\n";
        if (m_job.dataset.firstClassNumber > 0)
            yaml += "  0: \"background\"\n";
        for (qint32 merged = 0; merged < qint32(m_job.subset.classes.size()); ++merged)
            yaml += "  " + classNumber(merged) + ": " + json::quotedText(m_job.subset.classes[merged].name)
                    + '\n';
        return yaml;
    }

    ExportJob& m_job;
    Task m_task;
    /// Set when the source's rows can be copied.
    const YoloRecords* m_records = nullptr;
    Category m_poseClass;
};

} // namespace

Result<> write(ExportJob& job)
{
    return Writer(job).write();
}

} // namespace proofsheet::yolo
