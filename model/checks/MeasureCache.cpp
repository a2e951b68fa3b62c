#include "model/checks/MeasureCache.h"

#include "model/files/UserFiles.h"

#include <QDir>

#include <xxhash.h>

namespace proofsheet {
namespace {

/// Raise it whenever a measure is computed differently.
constexpr quint64 measureVersion = 1;
constexpr qsizetype recordsPerWrite = 64;

quint64 cacheKeyOf(const File& image)
{
    const std::array<quint64, 3> parts{
        XXH3_64bits(image.path().constData(), image.path().size() * sizeof(QChar)), quint64(image.size()),
        quint64(image.stamp().modifiedNanoseconds)};
    return XXH3_64bits(parts.data(), sizeof parts);
}

} // namespace

quint64 MeasureCache::Record::expectedChecksum() const
{
    return XXH3_64bits_withSeed(&measure, sizeof measure, key + measureVersion);
}

MeasureCache::MeasureCache(const QString& datasetRoot)
    : m_path(userCachePath(phrase("measures/%1.bin", fileNameForDataset(datasetRoot)))),
      m_stored(readUserFile(m_path).value_or(QByteArray()))
{
    // After a torn write, the next whole record is found by its checksum.
    for (qsizetype offset = 0; offset + qsizetype(sizeof(Record)) <= m_stored.size();) {
        Record record{};
        std::memcpy(&record, m_stored.constData() + offset, sizeof record);
        const bool isWhole = record.checksum == record.expectedChecksum();
        if (isWhole)
            m_offsets.insert(record.key, offset);
        offset += isWhole ? qsizetype(sizeof record) : 1;
    }
    if (m_offsets.isEmpty() && !m_stored.isEmpty())
        QFile::remove(m_path);
}

bool MeasureCache::find(const File& image, PixelMeasure& measure) const
{
    const qsizetype offset = m_offsets.value(cacheKeyOf(image), -1);
    if (offset >= 0)
        std::memcpy(&measure, m_stored.constData() + offset + offsetof(Record, measure), sizeof measure);
    return offset >= 0;
}

void MeasureCache::add(const File& image, const PixelMeasure& measure)
{
    Record record{0, cacheKeyOf(image), measure};
    record.checksum = record.expectedChecksum();
    m_unsaved.append(reinterpret_cast<const char*>(&record), sizeof record);
    if (m_unsaved.size() >= recordsPerWrite * qsizetype(sizeof record))
        m_outcome = flush();
}

Result<> MeasureCache::flush()
{
    const QByteArray records = std::exchange(m_unsaved, {});
    if (records.isEmpty() || !m_outcome)
        return m_outcome;
    QDir().mkpath(QFileInfo(m_path).path());
    QFile file(m_path);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered) || file.write(records) != records.size())
        return fail(file.errorString(), m_path);
    return {};
}

} // namespace proofsheet
