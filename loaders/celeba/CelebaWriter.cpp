#include "loaders/celeba/CelebaWriter.h"

#include "loaders/celeba/CelebaJoin.h"
#include "loaders/celeba/CelebaRecords.h"
#include "loaders/common/Tokens.h"
#include "loaders/export/Numbers.h"
#include "model/files/Path.h"

namespace proofsheet::celeba {
namespace {

class Writer {
public:
    explicit Writer(ExportJob& job)
        : m_job(job),
          m_records(static_cast<const CelebaRecords&>(*job.dataset.records)),
          m_transforms(job.options.transform.isActive())
    {}

    Result<> write()
    {
        // Once the pixels have moved, only the in-the-wild files can say where things are: they assume no
        // size.
        const bool hasCoordinates = m_records.images != ImageSet::Resized;
        const bool isWild = m_records.images == ImageSet::Wild || (m_transforms && hasCoordinates);
        if (isWild)
            m_job.manifest["celeba_images"_L1] = u"wild"_s;
        for (const ExportItem& item : m_job.subset.items)
            m_names.append(m_job.placeImage(item, isWild ? u"Img/img_celeba"_s : u"Img/img_align_celeba"_s,
                                            ExportJob::FlatUniqueStems));
        Result<> done =
            hasCoordinates && (m_transforms || !m_job.options.repairs.isEmpty()) ? moveFaces() : Result<>();
        if (m_job.subset.hasNewSplit)
            done = done.and_then([this] { return writeNewPartition(); });

        Join join;
        std::vector<List> lists;
        lists.reserve(m_job.dataset.files.size());
        for (const SourceFile& file : m_job.dataset.files) {
            done =
                done.and_then([&] {
                        return List::read(*m_job.dataset.source, file.path,
                                          kindOf(file.path).value_or(ListKind::Attributes));
                    })
                    .and_then([&](List list) { return copyList(lists.emplace_back(std::move(list)), join); });
        }
        if (!m_transforms || !hasCoordinates)
            return done;
        m_job.note(
            u"The transformed boxes and landmarks are in the in-the-wild files, which assume no image size."_s);
        return done
            .and_then(
                [this] { return writeNewList(ListKind::Boxes, u"Anno/list_bbox_celeba.txt"_s, m_boxes); })
            .and_then([this] {
                return writeNewList(ListKind::WildLandmarks, u"Anno/list_landmarks_celeba.txt"_s,
                                    m_landmarks);
            });
    }

private:
    /// The numbers of each item's row; empty for no row.
    using Rows = std::vector<QByteArray>;

    static QByteArray wholeNumbers(std::initializer_list<double> numbers)
    {
        QByteArray text;
        for (const double number : numbers)
            text += ' ' + spelled(number, 0);
        return text;
    }

    Result<> moveFaces()
    {
        m_boxes.resize(m_job.subset.items.size());
        m_landmarks.resize(m_job.subset.items.size());
        return m_job.forEachScene([this](const ExportItem& item, const Scene& scene) {
            const Row place = m_job.subset.itemOf[item.sample];
            for (const SceneObject& face :
                 m_job.movesShapes(item) ? std::span(scene.objects) : std::span<const SceneObject>()) {
                if (face.box)
                    m_boxes[place] =
                        wholeNumbers({face.box->x, face.box->y, face.box->width, face.box->height});
                for (const Keypoint& landmark : face.shape.keypoints)
                    m_landmarks[place] += wholeNumbers({landmark.position.x(), landmark.position.y()});
            }
            return Result<>();
        });
    }

    Result<> writeNewList(ListKind kind, const QString& name, const Rows& rows)
    {
        QByteArray text;
        qint64 count = 0;
        for (const Row item : rowsUpTo(rows.size())) {
            if (!rows[item].isEmpty()) {
                text += m_names[item].toUtf8() + rows[item] + '\n';
                ++count;
            }
        }
        if (kind != ListKind::Partition)
            text.prepend(QByteArray::number(count) + (kind == ListKind::Boxes ? "\nimage_id " : "\n")
                         + officialColumns(kind).join(u' ').toUtf8() + '\n');
        return count == 0 ? Result<>() : m_job.output.write(name, text);
    }

    Result<> writeNewPartition()
    {
        Rows rows;
        for (const ExportItem& item : m_job.subset.items) {
            const qsizetype number =
                QStringList{u"train"_s, u"val"_s, u"test"_s}.indexOf(standardSplit(item.mainSplit));
            if (number < 0)
                return fail(
                    phrase("CelebA's splits are train, val and test, so it cannot have one called \"%1\"",
                           item.mainSplit));
            rows.push_back(' ' + QByteArray::number(number));
        }
        return writeNewList(ListKind::Partition, u"Eval/list_eval_partition.txt"_s, rows);
    }

    bool keepsRow(const List& list, Row sample) const
    {
        const RowRange faces = m_job.dataset.objects.ofSample[sample];
        return list.kind < ListKind::Boxes || faces.empty() || m_job.subset.has(faces.first, Subset::Kept);
    }

    Result<> copyList(const List& list, Join& join)
    {
        const std::vector<Row> samples = join.add(list);
        if (list.kind == ListKind::Partition
                ? m_job.subset.hasNewSplit
                : list.kind >= ListKind::Boxes && m_transforms && m_records.images != ImageSet::Resized)
            return {};
        const QByteArray ending = list.text.utf8.left(4096).contains('\r') ? "\r\n" : "\n";
        const bool isCsv = path::hasExtension(list.text.path, u"csv");
        QByteArray rows;
        qint64 count = 0;
        for (const Row row : rowsUpTo(samples.size())) {
            if (!m_job.subset.item(samples[row]) || !keepsRow(list, samples[row]))
                continue;
            const Row item = m_job.subset.itemOf[samples[row]];
            QByteArray text(list.rows[row].data(), qsizetype(list.rows[row].size()));
            const std::string_view name = list.nameIn(row);
            if (list.kind == ListKind::Boxes && !m_boxes.empty() && !m_boxes[item].isEmpty())
                text = QByteArray(m_names[item].toUtf8() + m_boxes[item]).replace(' ', isCsv ? ',' : ' ');
            else if (toText(stemOf(name)) != path::stem(m_names[item]))
                text.replace(name.data() - list.rows[row].data(), qsizetype(name.size()),
                             m_names[item].toUtf8());
            rows += text + ending;
            ++count;
        }
        const QByteArray header(list.header().data(), qsizetype(list.header().size()));
        const QString folder = list.kind == ListKind::Partition ? u"Eval"_s : u"Anno"_s;
        return m_job.output.write(path::join(folder, path::fileName(list.text.path).toString()),
                                  (list.countLine.empty() ? QByteArray() : QByteArray::number(count)) + header
                                      + rows);
    }

    ExportJob& m_job;
    const CelebaRecords& m_records;
    bool m_transforms;
    QStringList m_names;
    Rows m_boxes;
    Rows m_landmarks;
};

} // namespace

Result<> write(ExportJob& job)
{
    if (!job.isSameFormat() || !job.options.renamedClasses.isEmpty())
        return fail(
            u"CelebA has one face an image and no classes; export predictions or renamed classes as coco, voc or yolo"_s);
    return Writer(job).write();
}

} // namespace proofsheet::celeba
