#pragma once

#include "loaders/export/Export.h"

#include <QFile>
#include <QSet>
#include <QTemporaryDir>

#include <future>

namespace proofsheet {

/// The folder being exported. It is built under a hidden name beside the target and renamed at the
/// end, so nothing that looks finished is ever left by a failure. In a dry run it only counts.
/// Paths are relative to the target. Thread-safe.
class Output {
public:
    /// A file that is written a part at a time, from one thread.
    class Stream {
    public:
        Stream(Output& output, const QString& name);
        void append(QByteArrayView bytes);
        /// Reports the first failure, if there was one.
        Result<> close();

    private:
        void releaseWritten();

        Output& m_output;
        QString m_name;
        QFile m_file;
        std::future<int> m_release;
        qint64 m_releasedUpTo = 0;
        Result<> m_outcome;
    };

    /// Refuses a target that is not empty, or that lies inside the dataset.
    Result<> open(const QString& target, const Dataset& dataset, ExportMode mode);
    bool isDryRun() const { return !m_staging; }

    Result<> write(const QString& name, QByteArrayView content);
    Result<> copy(const QString& name, const File& source);
    Result<> link(const QString& name, const File& source);
    Result<> makeFolder(const QString& name);
    /// For a dry run's files that it does not make.
    void countFile(qint64 bytes);
    Result<> commit();

    qint64 files() const { return m_files; }
    qint64 bytes() const { return m_bytes; }

private:
    /// The full path, once its folder exists.
    Result<QString> prepare(const QString& name);
    tl::unexpected<Error> failure(const QString& name, const QString& reason) const;

    QString m_target;
    std::optional<QTemporaryDir> m_staging;
    std::mutex m_mutex;
    QSet<QString> m_folders;
    std::atomic<qint64> m_files = 0;
    std::atomic<qint64> m_bytes = 0;
};

/// Why nothing may be written at this path, if it lies inside the dataset or holds it.
Result<> confirmOutsideDataset(const QString& path, const Dataset& dataset);

/// `text` as one harmless part of a path: no slashes, no leading dot, not too long.
QString safeName(const QString& text);

} // namespace proofsheet
