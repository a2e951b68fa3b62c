#include "model/geometry/RunText.h"

namespace proofsheet {
namespace {

constexpr int groupBits = 5;
constexpr int groupMask = 31;
constexpr int signBit = 16;
constexpr int moreBit = 32;
/// From this run on, the text holds the difference from the run two places earlier.
constexpr size_t firstDifference = 3;
constexpr int longestValueBits = 35;

} // namespace

std::string encodeRuns(std::span<const qint64> runs)
{
    std::string text;
    for (size_t i = 0; i < runs.size(); ++i) {
        qint64 value = runs[i] - (i >= firstDifference ? runs[i - 2] : 0);
        for (bool more = true; more;) {
            const int group = int(value & groupMask);
            value >>= groupBits;
            more = value != ((group & signBit) ? -1 : 0);
            text += char('0' + group + (more ? moreBit : 0));
        }
    }
    return text;
}

std::optional<std::vector<qint64>> decodeRuns(std::string_view text)
{
    std::vector<qint64> runs;
    qint64 value = 0;
    int shift = 0;
    for (const char letter : text) {
        const int group = letter - '0';
        if (group < 0 || group >= 2 * moreBit || shift >= longestValueBits)
            return std::nullopt;
        value |= qint64(group & groupMask) << shift;
        shift += groupBits;
        if (group & moreBit)
            continue;
        if (group & signBit)
            value -= qint64(1) << shift;
        if (runs.size() >= firstDifference)
            value += runs[runs.size() - 2];
        if (value < 0 || value >> longestValueBits != 0)
            return std::nullopt;
        runs.push_back(value);
        value = shift = 0;
    }
    if (shift != 0)
        return std::nullopt;
    return runs;
}

} // namespace proofsheet
