#include "model/stats/Statistics.h"

#include "model/base/Parallel.h"
#include "model/stats/Facets.h"

#include <bit>

namespace proofsheet {
namespace {

constexpr size_t mostCorrelated = 64;
constexpr size_t mostAttributeHistograms = 32;

/// A flag over the marked rows, 64 to a word, so that a pair of flags is counted in a few thousand steps.
struct PackedFlag {
    std::vector<quint64> yes;
    std::vector<quint64> known;

    PackedFlag() = default;
    PackedFlag(const Field& field, std::span<const quint8> marks)
    {
        std::array<double, 64> numbers{};
        for (size_t first = 0; first < marks.size(); first += numbers.size()) {
            const RowRange rows = rowsBetween(first, std::min(marks.size(), first + numbers.size()));
            field.readNumbers(rows, numbers.data());
            quint64 yesBits = 0;
            quint64 knownBits = 0;
            for (const Row row : rows) {
                yesBits = yesBits << 1 | (marks[row] & quint8(numbers[row - first] > 0));
                knownBits = knownBits << 1 | (marks[row] & quint8(numbers[row - first] >= 0));
            }
            yes.push_back(yesBits);
            known.push_back(knownBits);
        }
    }
};

qint64 countBoth(const std::vector<quint64>& a, const std::vector<quint64>& b)
{
    return std::transform_reduce(a.begin(), a.end(), b.begin(), qint64(0), std::plus(),
                                 [](quint64 x, quint64 y) { return std::popcount(x & y); });
}

double correlation(const PackedFlag& a, const PackedFlag& b)
{
    const auto rows = double(countBoth(a.known, b.known));
    const auto first = double(countBoth(a.yes, b.known));
    const auto second = double(countBoth(b.yes, a.known));
    const double spread = first * (rows - first) * second * (rows - second);
    return spread > 0 ? (rows * double(countBoth(a.yes, b.yes)) - first * second) / std::sqrt(spread)
                      : missingNumber;
}

class Calculator {
public:
    Calculator(const Selection& selection, const Fields& fields)
        : m_selection(selection),
          m_fields(fields),
          m_dataset(*fields.snapshot().dataset),
          m_objectMarks(objectMarks(selection.matching, m_dataset))
    {}

    Statistics compute()
    {
        m_result.samples = qint64(m_selection.samples.size());
        m_result.objects = qint64(m_selection.objects.size());
        m_result.splits = m_dataset.splits;
        addFlags();
        std::vector<std::function<Histogram()>> makers = histogramMakers();
        m_result.histograms.resize(makers.size());
        std::vector<std::function<void()>> jobs{
            [&] {
                m_result.samplesBySplit = countValues(*m_fields.find(u"split"), m_selection.matching.samples);
            },
            [&] {
                m_result.classes =
                    countClasses(m_fields.snapshot(), m_selection.samples, m_selection.objects);
            },
            [&] { addHeatMap(); },
        };
        for (size_t i = 0; i < makers.size(); ++i)
            jobs.emplace_back([&, i] { m_result.histograms[i] = makers[i](); });
        parallelInvoke(jobs);
        std::erase_if(m_result.histograms, [](const Histogram& histogram) { return histogram.bins.empty(); });
        return std::move(m_result);
    }

private:
    std::span<const quint8> marksFor(const Field& field) const
    {
        return field.level == Field::Sample ? m_selection.matching.samples : m_objectMarks;
    }

    void addFlags()
    {
        std::vector<const Field*> flags;
        for (const Field& field : m_fields.all()) {
            if (field.kind == Field::Flag && field.isAttribute)
                flags.push_back(&field);
        }
        std::vector<PackedFlag> packed(flags.size());
        parallelFor(flags.size(), [&](size_t i) { packed[i] = PackedFlag(*flags[i], marksFor(*flags[i])); });
        size_t related = 0;
        for (size_t i = 0; i < flags.size(); ++i) {
            m_result.rates.push_back({flags[i]->name, countBoth(packed[i].yes, packed[i].known),
                                      countBoth(packed[i].known, packed[i].known)});
            related += flags[i]->level == flags.front()->level && related < mostCorrelated ? 1 : 0;
        }
        if (related < 2)
            return;
        for (const Field* flag : std::span(flags).first(related))
            m_result.correlated.append(flag->name);
        m_result.correlations.resize(related * related);
        parallelFor(related, [&](size_t a) {
            for (size_t b = a; b < related; ++b)
                m_result.correlations[a * related + b] = m_result.correlations[b * related + a] =
                    correlation(packed[a], packed[b]);
        });
    }

    std::vector<std::function<Histogram()>> histogramMakers() const
    {
        std::vector<std::function<Histogram()>> makers;
        const auto add = [&](const char* key, const char* title, QStringView name,
                             const std::vector<double>& edges, QString (*label)(double, double)) {
            makers.emplace_back([=, this, &field = *m_fields.find(name)] {
                return Histogram{toText(key), toText(title), binned(field, marksFor(field), edges, label)};
            });
        };
        if (m_dataset.objects.size() > 0) {
            add("objects_per_image", "Objects per image", u"objects",
                {1, 2, 3, 4, 5, 6, 8, 11, 16, 21, 31, 51, 101}, [](double from, double to) {
                    from = std::max(from, 0.0);
                    return to == from + 1 ? exactText(from) : rangeLabel(from, to - 1);
                });
            add("box_size", "Object size (square root of the area, px)", u"area",
                {16, 64, 256, 1024, 4096, 9216, 16384, 65536, 262144}, [](double from, double to) {
                    return rangeLabel(from > 0 ? std::sqrt(from) : from, std::sqrt(to));
                });
            add("box_aspect", "Box aspect (width ÷ height)", u"box_aspect",
                {0.2, 0.33, 0.5, 0.67, 0.9, 1.1, 1.5, 2, 3, 5}, rangeLabel);
        }
        if (m_dataset.expectsImages)
            makers.emplace_back([this] { return imageSizes(); });
        for (const Field& field : m_fields.all()) {
            if (field.kind != Field::Number || !field.isAttribute || field.name == "identity"_L1
                || makers.size() >= mostAttributeHistograms)
                continue;
            makers.emplace_back([this, &field] {
                return Histogram{
                    u"attribute:"_s + field.name, field.name,
                    binned(field, marksFor(field), evenEdges(field, marksFor(field)), rangeLabel)};
            });
        }
        return makers;
    }

    Histogram imageSizes() const
    {
        constexpr size_t mostSizes = 10;
        QHash<QSize, qint64> counts;
        for (const Row sample : m_selection.samples) {
            if (const QSize size = m_dataset.samples.imageSize[sample]; !size.isEmpty())
                ++counts[size];
        }
        std::vector<std::pair<QSize, qint64>> sizes(counts.keyValueBegin(), counts.keyValueEnd());
        std::ranges::sort(sizes, {}, [](const auto& entry) {
            return std::tuple(-entry.second, entry.first.width(), entry.first.height());
        });
        Histogram histogram{u"image_sizes"_s, u"Image sizes"_s};
        QStringList shown;
        for (const auto& [size, count] : sizes) {
            if (histogram.bins.size() < mostSizes) {
                shown.append(u"width = %1 and height = %2"_s.arg(size.width()).arg(size.height()));
                histogram.bins.push_back(
                    {u"%1×%2"_s.arg(size.width()).arg(size.height()), shown.last(), count});
                continue;
            }
            if (histogram.bins.size() == mostSizes)
                histogram.bins.push_back({u"other"_s, phrase("not (%1)", shown.join(u" or "))});
            histogram.bins.back().count += count;
        }
        return histogram;
    }

    void addHeatMap()
    {
        constexpr int side = Statistics::heatMapSide;
        const auto cell = [](double centre, int length) {
            return size_t(std::clamp(centre / length * side, 0.0, side - 1.0));
        };
        for (const Row row : m_selection.objects) {
            const Snapshot::Object object = m_fields.snapshot().object(row);
            const std::optional<Box> box = object.box();
            const QSize size = m_dataset.samples.imageSize[object.sample()];
            if (!box || !box->isFinite() || size.isEmpty())
                continue;
            m_result.heatMap.resize(size_t(side) * side);
            ++m_result.heatMap[cell(box->y + box->height / 2, size.height()) * side
                               + cell(box->x + box->width / 2, size.width())];
        }
    }

    const Selection& m_selection;
    const Fields& m_fields;
    const Dataset& m_dataset;
    std::vector<quint8> m_objectMarks;
    Statistics m_result;
};

} // namespace

Statistics computeStatistics(const Selection& selection, const Fields& fields)
{
    return Calculator(selection, fields).compute();
}

} // namespace proofsheet
