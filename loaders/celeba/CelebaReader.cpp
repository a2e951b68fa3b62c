#include "loaders/celeba/CelebaReader.h"

#include "loaders/celeba/CelebaJoin.h"
#include "loaders/celeba/CelebaRecords.h"
#include "loaders/common/DatasetBuilder.h"
#include "loaders/common/Tokens.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"

namespace proofsheet::celeba {
namespace {

class Reader {
public:
    explicit Reader(const ReadContext& context) : m_context(context), m_builder(context) {}

    Result<Dataset> read()
    {
        const QStringList& paths = m_context.reading.paths;
        std::vector<List> lists(paths.size());
        const Result<> loaded =
            parallelSteps(lists.size(), m_context.progress, u"Reading annotations"_s, [&](size_t i) {
                const QString& file = paths[qsizetype(i)];
                return List::read(m_context.source(), file, kindOf(file).value_or(ListKind::Attributes))
                    .map([&](List list) { lists[i] = std::move(list); });
            });
        if (!loaded)
            return fail(loaded.error());

        Join join;
        std::vector<std::vector<Row>> samplesOfRows;
        for (const List& list : lists) {
            m_builder.addFile(list.text.path, list.text.stamp);
            samplesOfRows.push_back(join.add(list));
        }
        samples().reserveMore(join.names().size());
        for (const Row sample : rowsUpTo(join.names().size()))
            samples().append({.name = tidyImageName(join.names()[sample]), .file = join.firstList()[sample]});
        for (size_t i = 0; i < lists.size(); ++i) {
            addList(lists[i], samplesOfRows[i]);
            noteShortfall(lists[i]);
        }

        discard(std::make_shared<std::vector<List>>(std::move(lists)));
        useImages(chooseImages(m_context, samples().name));
        m_builder.dataset.records = m_records;
        return m_builder.finish();
    }

private:
    SampleTable& samples() { return m_builder.dataset.samples; }

    /// Hands `store` each sample's values, from several threads. It returns false for values that make no
    /// sense.
    void forEachRow(const List& list, const std::vector<Row>& sampleOfRow, const auto& store)
    {
        std::mutex mutex;
        std::vector<Row> badRows;
        parallelRanges(list.rows.size(), 4096, [&](size_t begin, size_t end) {
            std::vector<double> values(list.columns.size());
            for (const Row row : rowsBetween(begin, end)) {
                if (sampleOfRow[row] == noRow || !list.valuesIn(row, values)
                    || !store(sampleOfRow[row], values)) {
                    const std::scoped_lock lock(mutex);
                    badRows.push_back(row);
                }
            }
        });
        std::ranges::sort(badRows);
        qint64 line = 1;
        const char* counted = list.text.utf8.constData();
        for (const Row row : badRows) {
            line += std::count(std::exchange(counted, list.rows[row].data()), list.rows[row].data(), '\n');
            const bool isRepeat = sampleOfRow[row] == noRow;
            const QString message =
                isRepeat ? phrase("%1 is listed again; the first row counts", list.nameIn(row))
                         : phrase("the row should have a name and a usable value for each of: %1",
                                  listed(list.columns, 4));
            m_builder.dataset.findings.push_back({isRepeat ? "id-duplicate" : "record-invalid",
                                                  phrase("line %1: %2", QString::number(line), message),
                                                  sampleOfRow[row], noRow, list.text.path});
        }
    }

    void addList(const List& list, const std::vector<Row>& sampleOfRow)
    {
        switch (list.kind) {
        case ListKind::Partition: addPartition(list, sampleOfRow); break;
        case ListKind::Identity: addIdentities(list, sampleOfRow); break;
        case ListKind::Attributes: addAttributes(list, sampleOfRow); break;
        case ListKind::Boxes: m_records->boxes = readTable(list, sampleOfRow); break;
        case ListKind::AlignedLandmarks: m_records->alignedLandmarks = readTable(list, sampleOfRow); break;
        case ListKind::WildLandmarks: m_records->wildLandmarks = readTable(list, sampleOfRow); break;
        }
    }

    void addPartition(const List& list, const std::vector<Row>& sampleOfRow)
    {
        const std::array splits{m_builder.split(u"train"_s), m_builder.split(u"val"_s),
                                m_builder.split(u"test"_s)};
        forEachRow(list, sampleOfRow, [&](Row sample, const std::vector<double>& values) {
            const bool isKnown = values[0] == 0 || values[0] == 1 || values[0] == 2;
            if (isKnown)
                samples().splits[sample] = splits[size_t(values[0])];
            return isKnown || std::isnan(values[0]);
        });
    }

    void addIdentities(const List& list, const std::vector<Row>& sampleOfRow)
    {
        Attribute identity{.name = u"identity"_s,
                           .kind = Attribute::Kind::Number,
                           .numbers = std::vector(samples().size(), missingNumber)};
        forEachRow(list, sampleOfRow, [&](Row sample, const std::vector<double>& values) {
            identity.numbers[sample] = values[0];
            return true;
        });
        samples().attributes.push_back(std::move(identity));
    }

    void addAttributes(const List& list, const std::vector<Row>& sampleOfRow)
    {
        std::vector<Truth*> columns;
        for (const QString& name : list.columns) {
            samples().attributes.push_back(
                {.name = name, .flags = std::vector(samples().size(), Truth::Unknown)});
            columns.push_back(samples().attributes.back().flags.data());
        }
        forEachRow(list, sampleOfRow, [&](Row sample, const std::vector<double>& values) {
            bool usable = true;
            Truth* const* column = columns.data();
            for (const double value : values) {
                const int isYes = int(value == 1);
                const int isNo = int(value == -1) + int(value == 0);
                (*column++)[sample] = Truth(int(Truth::Unknown) + isYes - isNo);
                usable &= isYes + isNo + int(std::isnan(value)) == 1;
            }
            return usable;
        });
    }

    NumberTable readTable(const List& list, const std::vector<Row>& sampleOfRow)
    {
        std::vector<qsizetype> places;
        for (const QString& name : list.columns)
            places.push_back(officialColumns(list.kind).indexOf(name.toLower()));
        NumberTable table(samples().size(), places.size());
        forEachRow(list, sampleOfRow, [&](Row sample, const std::vector<double>& values) {
            if (!(std::abs(std::reduce(values.begin(), values.end())) < 1e9))
                return false;
            for (size_t i = 0; i < values.size(); ++i)
                table[sample][places[i]] = float(values[i]);
            return true;
        });
        return table;
    }

    void noteShortfall(const List& list)
    {
        const double declared = parseNumber(list.countLine).value_or(double(list.rows.size()));
        QString message;
        if (declared != double(list.rows.size()))
            message = phrase("its count line says %1, but it has %2", list.countLine,
                             counted(qint64(list.rows.size()), "row"));
        else if (list.rows.size() < samples().size())
            message =
                phrase("it has rows for %1 of the %2", list.rows.size(), counted(samples().size(), "image"));
        else
            return;
        m_builder.dataset.findings.push_back({"list-incomplete", message, noRow, noRow, list.text.path});
        m_builder.dataset.notes.append(phrase("%1: %2.", path::fileName(list.text.path).toString(), message));
    }

    void useImages(const ImageSet& images)
    {
        Dataset& dataset = m_builder.dataset;
        m_records->images = images.kind;
        m_builder.addImageFolder({images.folder});
        dataset.notes.prepend(images.note);
        if (images.kind == ImageSet::Resized)
            return;
        if (images.kind == ImageSet::Aligned) {
            samples().imageSize.assign(samples().size(), alignedSize);
            dataset.needsDeclaredSize = true;
            if (!m_records->boxes.isEmpty())
                dataset.notes.insert(1, noteOnAlignedBoxes());
        }
        addFaces();
    }

    QString noteOnAlignedBoxes() const
    {
        if (m_records->alignedLandmarks.isEmpty() || m_records->wildLandmarks.isEmpty()) {
            return u"No boxes are drawn: the box file belongs to the in-the-wild images, and carrying it "
                   u"over to the aligned "
                   "ones needs both list_landmarks_celeba and list_landmarks_align_celeba."_s;
        }
        return u"The boxes are derived: the box file belongs to the in-the-wild images, and is carried over through the two landmark files."_s;
    }

    void addFaces()
    {
        const CelebaRecords& records = *m_records;
        const bool isWild = records.images == ImageSet::Wild;
        std::vector<Row> faces(samples().size());
        for (const Row sample : rowsUpTo(faces.size()))
            faces[sample] = records.landmarks().has(sample) || (isWild && records.boxes.has(sample)) ? 1 : 0;
        ObjectTable& objects = m_builder.dataset.objects;
        objects.allocate(Grouping(faces));
        if (objects.size() == 0)
            return;
        m_builder.dataset.categories.push_back(
            {u"face"_s, noId, {u"lefteye"_s, u"righteye"_s, u"nose"_s, u"leftmouth"_s, u"rightmouth"_s}});

        Attribute derived{.name = u"derived"_s, .flags = std::vector(objects.size(), Truth::Unknown)};
        parallelRanges(faces.size(), 8192, [&](size_t begin, size_t end) {
            for (const Row sample : rowsBetween(begin, end)) {
                for (const Row object : objects.ofSample[sample]) {
                    objects.set(object, faceOf(sample));
                    if (objects.has(object, ObjectTable::DerivedBox))
                        derived.flags[object] = Truth::Yes;
                }
            }
        });
        if (std::ranges::count(derived.flags, Truth::Yes) > 0)
            objects.attributes.push_back(std::move(derived));
    }

    ObjectTable::Record faceOf(Row sample) const
    {
        const CelebaRecords& records = *m_records;
        ObjectTable::Record face{.sample = sample, .file = m_builder.dataset.samples.file[sample]};
        if (records.landmarks().has(sample)) {
            face.keypoints = 5;
            face.traits = ObjectTable::HasDetail;
        }
        if (!records.boxes.has(sample))
            return face;
        if (records.images == ImageSet::Wild) {
            face.box = records.wildBox(sample);
            face.traits |= ObjectTable::HasBox;
        } else if (const std::optional<QTransform> transform = records.alignedFromWild(sample)) {
            face.box = Box::from(transform->mapRect(records.wildBox(sample).rect()));
            face.traits |= ObjectTable::HasBox | ObjectTable::DerivedBox;
        }
        return face;
    }

    const ReadContext& m_context;
    DatasetBuilder m_builder;
    std::shared_ptr<CelebaRecords> m_records = std::make_shared<CelebaRecords>();
};

} // namespace

Result<Dataset> read(const ReadContext& context)
{
    return Reader(context).read();
}

} // namespace proofsheet::celeba
