#pragma once

#include "model/checks/PixelMeasures.h"

namespace proofsheet {

/// One dataset's pixel measures in the user's cache folder, by the image's path, size and time.
/// Records are only appended, and each has a checksum, so a kill or a second scan cannot spoil it.
class MeasureCache {
public:
    explicit MeasureCache(const QString& datasetRoot);

    /// Thread-safe; it sees what was cached before this object was made.
    bool find(const File& image, PixelMeasure& measure) const;
    void add(const File& image, const PixelMeasure& measure);
    /// Also reports an earlier failure to write.
    Result<> flush();

private:
    struct Record {
        quint64 checksum;
        quint64 key;
        PixelMeasure measure;

        quint64 expectedChecksum() const;
    };

    QString m_path;
    QByteArray m_stored;
    /// From the key to the offset in m_stored.
    QHash<quint64, qsizetype> m_offsets;
    QByteArray m_unsaved;
    Result<> m_outcome;
};

} // namespace proofsheet
