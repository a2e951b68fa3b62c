#include "loaders/widerface/WiderFace.h"

#include "loaders/export/ExportJob.h"
#include "loaders/export/Numbers.h"
#include "model/files/Path.h"

namespace proofsheet::widerface {
namespace {

class Writer {
public:
    explicit Writer(ExportJob& job)
        : m_job(job),
          m_isRetinaFace(job.isSameFormat() && job.dataset.records),
          m_records(job.subset.items.size())
    {}

    Result<> write()
    {
        const bool isOwn = m_job.isSameFormat();
        if (Result<> begun = isOwn ? Result<>()
                                   : m_job.beginConversion(ExportJob::Boxes | ExportJob::ObjectAttributes,
                                                           ExportJob::Frame::Stored);
            !begun)
            return begun;
        for (const Attribute& attribute :
             isOwn ? std::span<const Attribute>() : m_job.dataset.objects.attributes) {
            if (attribute.name != "iscrowd"_L1
                && (attribute.kind == Attribute::Kind::Text
                    || std::ranges::count(attributeNames, attribute.name.toStdString()) == 0))
                m_job.loseValuesOf(attribute);
        }
        QStringList names;
        for (const ExportItem& item : m_job.subset.items)
            names.append(m_job.placeImage(
                item, phrase(m_isRetinaFace ? "%1/images" : "WIDER_%1/images", folderOf(item.mainSplit)),
                ExportJob::KeepsFolders));
        Result<> done = m_job.forEachScene([&](const ExportItem& item, const Scene& scene) {
            const Row place = m_job.subset.itemOf[item.sample];
            m_records[place] = recordOf(names.at(place), scene);
            return Result<>();
        });
        for (const QString& split : m_job.subset.mainSplits())
            done = done.and_then([&] { return writeList(split); });
        return done;
    }

private:
    struct Record {
        QByteArray name;
        QByteArrayList faces;
    };

    static QString folderOf(const QString& split) { return split.isEmpty() ? u"train"_s : split; }

    QByteArray valueOf(const SceneObject& face, std::string_view name) const
    {
        const Attribute* attribute =
            face.score ? nullptr : findAttribute(m_job.dataset.objects.attributes, toText(name));
        return spelled(attribute ? attribute->value(face.row).toDouble() : 0);
    }

    Record recordOf(const QString& name, const Scene& scene) const
    {
        Record record{printable(name).toUtf8()};
        // The official lists have whole numbers, which torchvision insists on.
        const int decimals =
            m_isRetinaFace || (m_job.isSameFormat() && !m_job.options.transform.isActive()) ? 6 : 0;
        for (const SceneObject& face : scene.objects) {
            if (!m_job.acceptsBox(face))
                continue;
            const Box box = face.box.value_or(Box::from(face.extent()));
            QByteArrayList numbers{spelled(box.x, decimals), spelled(box.y, decimals),
                                   spelled(box.width, decimals), spelled(box.height, decimals)};
            for (const Keypoint& point : m_isRetinaFace ? face.shape.keypoints : std::vector<Keypoint>()) {
                numbers += point.isLabelled()
                               ? QByteArrayList{spelled(point.position.x()), spelled(point.position.y()),
                                                point.visibility == Keypoint::Visible ? "0" : "1"}
                               : QByteArrayList(3, "-1");
            }
            if (m_isRetinaFace && !face.shape.keypoints.empty())
                numbers += valueOf(face, "blur_score");
            for (const std::string_view attribute :
                 std::span(attributeNames).first(m_isRetinaFace ? 0 : attributeNames.size()))
                numbers += valueOf(face, attribute);
            m_job.lose(u"objects' classes, since every box becomes a face"_s,
                       m_job.subset.classes[face.category].name == "face"_L1 ? 0 : 1);
            record.faces.append(numbers.join(' ') + (m_isRetinaFace ? "\n" : " \n"));
        }
        return record;
    }

    Result<> writeList(const QString& split)
    {
        std::vector<const Record*> records;
        for (size_t place = 0; place < m_records.size(); ++place) {
            if (m_job.subset.items[place].mainSplit == split)
                records.push_back(&m_records[place]);
        }
        const bool isFileList = split == "test"_L1 && std::ranges::all_of(records, [](const Record* record) {
                                    return record->faces.isEmpty();
                                });
        QByteArray text;
        for (const Record* record : records) {
            const auto& [name, faces] = *record;
            text += (m_isRetinaFace ? "# " : "") + name + '\n';
            if (!m_isRetinaFace && !isFileList)
                text +=
                    QByteArray::number(faces.size()) + (faces.isEmpty() ? "\n0 0 0 0 0 0 0 0 0 0 \n" : "\n");
            text += faces.join();
        }
        const char* name = m_isRetinaFace ? "%1/label.txt"
                           : isFileList   ? "wider_face_split/wider_face_%1_filelist.txt"
                                          : "wider_face_split/wider_face_%1_bbx_gt.txt";
        return m_job.output.write(phrase(name, folderOf(split)), text);
    }

    ExportJob& m_job;
    bool m_isRetinaFace;
    std::vector<Record> m_records;
};

} // namespace

Result<> write(ExportJob& job)
{
    return Writer(job).write();
}

} // namespace proofsheet::widerface
