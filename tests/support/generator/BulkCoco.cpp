#include "tests/support/generator/Bulk.h"

#include "model/base/Random.h"
#include "model/geometry/Mask.h"
#include "model/geometry/RunText.h"
#include "tests/support/generator/Files.h"

#include <QFile>
#include <charconv>
#include <nlohmann/json.hpp>
#include <numbers>

namespace proofsheet::generator {
namespace {

constexpr int bulkClasses = 80;

std::string hundredths(double number)
{
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.begin(), text.end(), std::round(number * 100) / 100).ptr};
}

std::string boxText(const QRectF& box)
{
    return '[' + hundredths(box.x()) + ',' + hundredths(box.y()) + ',' + hundredths(box.width()) + ','
           + hundredths(box.height()) + ']';
}

/// An object follows from its number alone, so that detections can be made for it later.
struct Blob {
    Blob(qint64 number, const BulkCoco& shape)
    {
        Random random(number);
        // As in COCO: a third are people, sizes are skewed small, and the order is not that of the images.
        image = qint64(std::pow(random.uniform(), 1.25) * double(shape.images));
        category = random.chance(0.3) ? 1 : random.between(2, bulkClasses);
        isCrowd = random.chance(0.012);
        const QSizeF room = shape.imageSize;
        const double scale = std::exp(random.uniform(std::log(0.025), std::log(0.7)));
        const QSizeF radii = QSizeF{room.width() * scale * random.uniform(0.5, 1),
                                    room.height() * scale * random.uniform(0.6, 1.3)}
                             / 2;
        const QPointF centre{random.uniform(radii.width(), room.width() - radii.width()),
                             random.uniform(radii.height(), room.height() - radii.height())};
        const int corners = 8 + int(std::sqrt(scale) * random.uniform(10, 77));
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / corners;
            outline.append(centre
                           + QPointF(std::cos(angle) * radii.width(), std::sin(angle) * radii.height())
                                 * random.uniform(0.85, 1));
        }
    }

    qint64 image;
    int category;
    bool isCrowd;
    QPolygonF outline;
};

class CocoText {
public:
    CocoText(const QString& path, const BulkCoco& shape) : m_shape(shape), m_file(path)
    {
        put(path, "");
        if (!m_file.open(QIODevice::WriteOnly))
            qFatal("cannot write %s", qPrintable(path));
    }

    void write(std::string_view text) { m_file.write(text.data(), qint64(text.size())); }

    void writeList(qint64 count, const std::function<std::string(qint64)>& recordOf)
    {
        write("[");
        for (qint64 record = 0; record < count; ++record) {
            write(record == 0 ? "" : m_shape.isIndented ? ",\n" : ",");
            write(m_shape.isIndented ? nlohmann::ordered_json::parse(recordOf(record)).dump(2)
                                     : recordOf(record));
        }
        write("]");
    }

    std::string id(qint64 number) const
    {
        return m_shape.hasTextIds ? "\"id-" + std::to_string(number * 3 + 9) + '"'
                                  : std::to_string(number * 3 + 9);
    }

    std::string image(qint64 number) const
    {
        const std::string name = padded(number * 3 + 9, 12).toStdString() + ".jpg";
        return R"({"license": 3,"file_name": ")" + name
               + R"(","coco_url": "http://images.example.org/train2017/)" + name + R"(","height": )"
               + std::to_string(m_shape.imageSize.height()) + R"(,"width": )"
               + std::to_string(m_shape.imageSize.width())
               + R"(,"date_captured": "2013-11-14 11:18:45","flickr_url": "http://farm9.photos.example.org/8186/8119368305_4e622c8349_z.jpg","id": )"
               + id(number) + '}';
    }

    std::string annotation(qint64 number) const
    {
        const Blob blob(number, m_shape);
        std::string shape;
        double area = 0;
        const auto add = [&shape](const std::string& number) {
            shape += (shape.empty() ? "" : ",") + number;
        };
        if (blob.isCrowd || m_shape.isMaskHeavy) {
            const Mask mask = Mask::fromPolygons(m_shape.imageSize, std::span(&blob.outline, 1));
            for (const qint64 run : blob.isCrowd ? mask.runs() : std::vector<qint64>())
                add(std::to_string(run));
            shape = R"({"counts": )"
                    + (blob.isCrowd ? '[' + shape + ']' : nlohmann::json(encodeRuns(mask.runs())).dump())
                    + R"(,"size": [)" + std::to_string(mask.size().height()) + ','
                    + std::to_string(mask.size().width()) + "]}";
            area = double(mask.area());
        } else {
            for (QPointF previous = blob.outline.last(); const QPointF point : blob.outline) {
                add(hundredths(point.x()) + ',' + hundredths(point.y()));
                area += (previous.x() * point.y() - point.x() * previous.y()) / 2;
                previous = point;
            }
            shape = "[[" + shape + "]]";
        }
        return R"({"segmentation": )" + shape + R"(,"area": )" + std::to_string(area) + R"(,"iscrowd": )"
               + (blob.isCrowd ? "1" : "0") + R"(,"image_id": )" + id(blob.image) + R"(,"bbox": )"
               + boxText(blob.outline.boundingRect()) + R"(,"category_id": )" + std::to_string(blob.category)
               + R"(,"id": )" + id(number) + '}';
    }

    std::string detection(qint64 number) const
    {
        Random random(~quint64(number));
        const Blob blob(number % m_shape.objects, m_shape);
        const bool isFirst = number < m_shape.objects;
        const QRectF box = blob.outline.boundingRect();
        const double noise = isFirst ? 0.12 : 0.6;
        const QPointF shift{random.uniform(-noise, noise) * box.width(),
                            random.uniform(-noise, noise) * box.height()};
        const int category =
            random.chance(isFirst ? 0.9 : 0.4) ? blob.category : random.between(1, bulkClasses);
        return R"({"image_id": )" + id(blob.image) + R"(,"category_id": )" + std::to_string(category)
               + R"(,"bbox": )" + boxText(box.translated(shift)) + R"(,"score": )"
               + std::to_string(random.uniform() * (isFirst ? 1 : 0.5)) + '}';
    }

private:
    const BulkCoco& m_shape;
    QFile m_file;
};

} // namespace

void writeBulkCoco(const QString& folder, const BulkCoco& shape)
{
    CocoText text(folder + u"/annotations/instances_train2017.json"_s, shape);
    text.write(R"({"info": {"description": "Generated"},"licenses": [{"id": 3,"name": "None"}])");
    for (const bool writesAnnotations : {shape.hasAnnotationsFirst, !shape.hasAnnotationsFirst}) {
        text.write(writesAnnotations ? R"(,"annotations": )" : R"(,"images": )");
        text.writeList(writesAnnotations ? shape.objects : shape.images, [&](qint64 number) {
            return writesAnnotations ? text.annotation(number) : text.image(number);
        });
    }
    text.write(R"(,"categories": )");
    text.writeList(bulkClasses, [](qint64 number) {
        return R"({"id": )" + std::to_string(number + 1) + R"(,"name": ")"
               + (number == 0 ? "person" : "kind" + std::to_string(number)) + "\"}";
    });
    text.write("}");
    if (shape.detections > 0)
        CocoText(folder + u"-results.json"_s, shape).writeList(shape.detections, [&](qint64 number) {
            return text.detection(number);
        });
    linkPhotos(shape.images, shape.photos, shape.imageSize, [&](qint64 image) {
        return phrase("%1/train2017/%2.jpg", folder, padded(image * 3 + 9, 12));
    });
}

} // namespace proofsheet::generator
