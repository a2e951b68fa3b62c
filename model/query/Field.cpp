#include "model/query/Field.h"

#include "model/base/Parallel.h"
#include "model/checks/Findings.h"
#include "model/checks/PixelMeasures.h"
#include "model/evaluation/Predictions.h"
#include "model/review/Tags.h"
#include "model/transforms/LabelCost.h"

namespace proofsheet {
namespace {

using NumberReader = std::function<void(RowRange, double*)>;

NumberReader eachRow(auto valueOf)
{
    return [valueOf](RowRange rows, double* out) {
        for (const Row row : rows)
            *out++ = double(valueOf(row));
    };
}

/// Reads through both object tables.
NumberReader eachObject(const Snapshot& snapshot, auto valueOf)
{
    return [&snapshot, valueOf](RowRange rows, double* out) {
        const Row truths = snapshot.truthCount();
        const ObjectTable& own = snapshot.dataset->objects;
        for (Row row = rows.first; row < std::min(rows.past, truths); ++row)
            *out++ = double(valueOf(own, row));
        const ObjectTable& predicted = snapshot.predictedObjects();
        for (Row row = std::max(rows.first, truths); row < rows.past; ++row)
            *out++ = double(valueOf(predicted, row - truths));
    };
}

double numberOf(Truth flag, double whenMissing = missingNumber)
{
    return std::array{0.0, whenMissing, 1.0}[size_t(flag)];
}

Field numeric(const char* name, Field::Level level, NumberReader reader, Needs needs = {},
              Field::Kind kind = Field::Number)
{
    return {
        .name = toText(name), .level = level, .kind = kind, .needs = needs, .readNumbers = std::move(reader)};
}

Field choice(const char* name, Field::Level level, QStringList values, NumberReader reader, Needs needs = {})
{
    return {.name = toText(name),
            .level = level,
            .kind = Field::Choice,
            .needs = needs,
            .values = std::move(values),
            .isClosed = true,
            .readNumbers = std::move(reader)};
}

/// A set whose rows are listed for each value, as tags and findings are.
Field listedSet(const char* name, Field::Level level, Need need, const QStringList& values,
                const std::function<std::span<const Row>(const QString&)>& sortedHolders)
{
    Field field{.name = toText(name),
                .level = level,
                .kind = Field::Set,
                .needs = need,
                .values = values,
                .isClosed = need == Need::Findings};
    field.markHolders = [=](const Field::TextTest& test, std::span<Truth> marks) {
        for (const QString& value : values) {
            for (const Row row : test(value.toStdString()) ? sortedHolders(value) : std::span<const Row>()) {
                if (row < marks.size())
                    marks[row] = Truth::Yes;
            }
        }
    };
    field.readSet = [=](Row row) {
        QStringList held;
        std::ranges::copy_if(values, std::back_inserter(held), [&](const QString& value) {
            return std::ranges::binary_search(sortedHolders(value), row);
        });
        return held;
    };
    return field;
}

Field idField(const Dataset& dataset)
{
    const std::vector<SourceId>& ids = dataset.samples.id;
    constexpr SourceId exactLimit = SourceId(1) << 53;
    if (std::ranges::all_of(ids, [](SourceId id) { return id == noId || std::abs(id) < exactLimit; }))
        return numeric("id", Field::Sample, eachRow([&ids](Row row) {
                           return ids[row] == noId ? missingNumber : double(ids[row]);
                       }));
    return {.name = u"id"_s,
            .kind = Field::Text,
            .readText = [&dataset](Row row, std::string& room) -> std::string_view {
                return room = dataset.idTexts->text(dataset.samples.id[row]).toStdString();
            }};
}

Field splitField(const Dataset& dataset)
{
    Field field{.name = u"split"_s, .kind = Field::Set, .values = dataset.splits, .isClosed = true};
    field.markHolders = [&dataset](const Field::TextTest& test, std::span<Truth> marks) {
        SplitSet wanted = 0;
        for (qsizetype split = 0; split < dataset.splits.size(); ++split)
            wanted |= test(dataset.splits[split].toStdString()) ? splitBit(split) : 0;
        std::ranges::transform(dataset.samples.splits, marks.begin(),
                               [wanted](SplitSet splits) { return truthOf((splits & wanted) != 0); });
    };
    field.readSet = [&dataset](Row row) { return dataset.splitsOf(row); };
    return field;
}

Field captionField(const Dataset& dataset)
{
    Field field{.name = u"caption"_s, .kind = Field::Set};
    field.markHolders = [&samples = dataset.samples](const Field::TextTest& test, std::span<Truth> marks) {
        parallelRanges(marks.size(), 4096, [&](size_t begin, size_t end) {
            for (const Row sample : rowsBetween(begin, end)) {
                for (const Row caption : samples.captionsOf[sample]) {
                    if (marks[sample] != Truth::Yes && test(samples.captions[caption]))
                        marks[sample] = Truth::Yes;
                }
            }
        });
    };
    field.readSet = [&dataset](Row row) { return dataset.captionsOf(row); };
    return field;
}

std::vector<Field> sampleFields(const Snapshot& snapshot)
{
    const Dataset& dataset = *snapshot.dataset;
    const SampleTable& samples = dataset.samples;
    const auto side = [&samples](int (QSize::*length)() const) {
        return eachRow([&samples, length](Row row) {
            return samples.imageSize[row].isEmpty() ? missingNumber : (samples.imageSize[row].*length)();
        });
    };
    const auto measure = [&snapshot](const char* name, double (PixelMeasures::*read)(Row) const) {
        return numeric(name, Field::Sample, eachRow([&snapshot, read](Row row) {
                           return snapshot.measures ? (*snapshot.measures.*read)(row) : missingNumber;
                       }),
                       Need::Measures);
    };
    return {
        {.name = u"name"_s,
         .kind = Field::Text,
         .readText = [&samples](Row row, std::string&) { return samples.name[row]; }},
        idField(dataset),
        splitField(dataset),
        numeric("width", Field::Sample, side(&QSize::width), Need::Sizes),
        numeric("height", Field::Sample, side(&QSize::height), Need::Sizes),
        numeric("objects", Field::Sample,
                eachRow([&dataset](Row row) { return dataset.objects.ofSample[row].size(); })),
        captionField(dataset),
        numeric("has_image", Field::Sample, eachRow([&snapshot](Row row) {
                    return snapshot.presence ? numberOf((*snapshot.presence)[row]) : missingNumber;
                }),
                Need::Presence, Field::Flag),
        measure("brightness", &PixelMeasures::brightness),
        measure("sharpness", &PixelMeasures::sharpness),
        measure("duplicate_group", &PixelMeasures::duplicateGroup),
    };
}

std::vector<Field> objectFields(const Snapshot& snapshot)
{
    using Table = const ObjectTable&;
    const Dataset& dataset = *snapshot.dataset;
    const Needs pixels = dataset.isFractional ? Need::Sizes : Needs();
    const auto side = [&](double Box::*length) {
        return eachObject(snapshot, [length](Table table, Row row) {
            return table.has(row, ObjectTable::HasBox) ? table.box[row].*length : missingNumber;
        });
    };
    const Attribute* ownScore = findAttribute(dataset.objects.attributes, u"score");
    const bool hasOwnScore = ownScore && ownScore->kind == Attribute::Kind::Number;
    const auto score = [&snapshot, ownScore, hasOwnScore](Row row) {
        if (snapshot.isPrediction(row))
            return snapshot.predictions->scores[row - snapshot.truthCount()];
        return hasOwnScore ? ownScore->numbers[row] : missingNumber;
    };
    const auto match = [&snapshot](Row row) {
        return snapshot.matches && snapshot.matches->outcome[row] != Matches::None
                   ? int(snapshot.matches->outcome[row])
                   : missingNumber;
    };
    const auto confusedWith = [&snapshot](Row row) {
        const Row partner = snapshot.matches ? snapshot.matches->partner[row] : noRow;
        const bool isConfused =
            partner != noRow && snapshot.object(partner).category() != snapshot.object(row).category();
        return isConfused ? snapshot.object(partner).category() : missingNumber;
    };
    const auto fate = [&snapshot](Row row) {
        const bool isKnown = snapshot.labelCost && !snapshot.isPrediction(row)
                             && snapshot.labelCost->fates[row] != LabelCost::Unknown;
        return isKnown ? int(snapshot.labelCost->fates[row]) : missingNumber;
    };
    return {
        choice("class", Field::Object, dataset.categoryNames(),
               eachObject(snapshot, [](Table table, Row row) { return table.category[row]; })),
        numeric("area", Field::Object,
                eachObject(snapshot, [](Table table, Row row) { return table.area(row); }), pixels),
        numeric("box_width", Field::Object, side(&Box::width), pixels),
        numeric("box_height", Field::Object, side(&Box::height), pixels),
        numeric("box_aspect", Field::Object,
                eachObject(snapshot,
                           [](Table table, Row row) {
                               return table.has(row, ObjectTable::HasBox) && table.box[row].isProper()
                                          ? table.box[row].width / table.box[row].height
                                          : missingNumber;
                           }),
                pixels),
        numeric("keypoints", Field::Object,
                eachObject(snapshot, [](Table table, Row row) { return table.keypoints[row]; })),
        numeric("crowd", Field::Object,
                eachObject(snapshot, [](Table table, Row row) { return table.has(row, ObjectTable::Crowd); }),
                {}, Field::Flag),
        numeric("score", Field::Object, eachRow(score),
                hasOwnScore && !snapshot.predictions ? Needs() : Need::Predictions),
        choice("match", Field::Object, Matches::outcomeNames(), eachRow(match), Need::Predictions),
        choice("confused_with", Field::Object, dataset.categoryNames(), eachRow(confusedWith),
               Need::Predictions),
        choice("fate", Field::Object, LabelCost::fateNames(), eachRow(fate), Need::LabelCost),
    };
}

std::vector<Field> reviewFields(const Snapshot& snapshot)
{
    std::vector<Field> fields;
    for (const Field::Level level : {Field::Sample, Field::Object}) {
        const bool isSample = level == Field::Sample;
        const auto pick = [isSample](const MarkedRows& rows) {
            return std::span(isSample ? rows.samples : rows.objects);
        };
        fields.push_back(listedSet(
            isSample ? "tag" : "object_tag", level, Need::Tags,
            snapshot.tags ? snapshot.tags->names() : Tags().names(), [&snapshot, pick](const QString& tag) {
                return snapshot.tags ? pick(snapshot.tags->rowsOf(tag)) : std::span<const Row>();
            }));
        fields.push_back(listedSet(isSample ? "finding" : "object_finding", level, Need::Findings, checkIds(),
                                   [&snapshot, pick](const QString& id) {
                                       return snapshot.findings ? pick(snapshot.findings->rowsOf(id))
                                                                : std::span<const Row>();
                                   }));
    }
    return fields;
}

Field attributeField(const Attribute& attribute, Field::Level level, Row rows)
{
    Field field{.name = attribute.name, .level = level, .isAttribute = true};
    // Predictions lie past the end of the truth's attributes.
    const auto reader = [rows](double whenAbsent, auto valueOf) {
        return eachRow([=](Row row) { return row < rows ? valueOf(row) : whenAbsent; });
    };
    if (attribute.kind == Attribute::Kind::Flag) {
        const double absent =
            attribute.name == "difficult"_L1 || attribute.name == "iscrowd"_L1 ? 0 : missingNumber;
        field.kind = Field::Flag;
        field.readNumbers =
            reader(absent, [&attribute, absent](Row row) { return numberOf(attribute.flags[row], absent); });
    } else if (attribute.kind == Attribute::Kind::Number) {
        field.readNumbers = reader(missingNumber, [&attribute](Row row) { return attribute.numbers[row]; });
    } else {
        field.kind = Field::Choice;
        field.values = attribute.dictionary;
        field.isClosed = attribute.name == "label"_L1;
        field.readNumbers = reader(missingNumber, [&attribute](Row row) {
            return attribute.codes[row] == missingCode ? missingNumber : attribute.codes[row];
        });
    }
    return field;
}

} // namespace

QVariant Field::value(Row row) const
{
    if (kind == Set)
        return readSet(row);
    if (kind == Text) {
        std::string room;
        const std::string_view text = readText(row, room);
        return text.empty() ? QVariant() : QVariant(toText(text));
    }
    double number = 0;
    readNumbers({row, row + 1}, &number);
    if (std::isnan(number))
        return {};
    if (kind == Choice)
        return values[qsizetype(number)];
    return kind == Flag ? QVariant(number != 0) : QVariant(number);
}

Fields::Fields(Snapshot snapshot) : m_snapshot(std::make_shared<const Snapshot>(std::move(snapshot)))
{
    for (const auto make : {sampleFields, objectFields, reviewFields})
        std::ranges::move(make(*m_snapshot), std::back_inserter(m_fields));
    const Dataset& dataset = *m_snapshot->dataset;
    addAttributes(dataset.samples.attributes, Field::Sample);
    addAttributes(dataset.objects.attributes, Field::Object);

    // The language has these in every dataset.
    const auto addAbsent = [this](const char* name, Field::Level level, Field::Kind kind, double value) {
        if (!find(toText(name)))
            m_fields.push_back(numeric(name, level, eachRow([value](Row) { return value; }), {}, kind));
    };
    addAbsent("label", Field::Sample, Field::Choice, missingNumber);
    addAbsent("identity", Field::Sample, Field::Number, missingNumber);
    addAbsent("difficult", Field::Object, Field::Flag, 0);
    if (dataset.labels() && m_snapshot->objectCount() == 0 && !find(u"class")->isAttribute) {
        Field labelAsClass = *find(u"label");
        labelAsClass.name = u"class"_s;
        labelAsClass.isAttribute = false;
        *std::ranges::find(m_fields, labelAsClass.name, &Field::name) = std::move(labelAsClass);
    }
}

void Fields::addAttributes(const std::vector<Attribute>& attributes, Field::Level level)
{
    const Row rows = level == Field::Sample ? m_snapshot->dataset->samples.size() : m_snapshot->truthCount();
    for (const Attribute& attribute : attributes) {
        Field field = attributeField(attribute, level, rows);
        // In a table without boxes, a column called "area" or "class" has the better claim to the name.
        const Dataset& dataset = *m_snapshot->dataset;
        std::erase_if(m_fields, [&](const Field& own) {
            const bool isIdle = own.level == Field::Object
                                    ? m_snapshot->objectCount() == 0
                                    : !dataset.expectsImages && own.needs & (Need::Sizes | Need::Measures);
            return isIdle && !own.isAttribute && own.kind != Field::Set
                   && own.name.compare(field.name, Qt::CaseInsensitive) == 0;
        });
        while (find(field.name))
            field.name.prepend("attribute."_L1);
        m_fields.push_back(std::move(field));
    }
}

const Field* Fields::find(QStringView name) const
{
    const auto found = std::ranges::find_if(
        m_fields, [&](const Field& field) { return name.compare(field.name, Qt::CaseInsensitive) == 0; });
    return found == m_fields.end() ? nullptr : &*found;
}

QStringList Fields::names() const
{
    QStringList result;
    for (const Field& field : m_fields)
        result.append(field.name);
    return result;
}

} // namespace proofsheet
