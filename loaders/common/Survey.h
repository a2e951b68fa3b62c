#pragma once

#include "model/files/Source.h"

namespace proofsheet {

/// What lies at a path, listed once for all the formats to look at.
struct Survey {
    struct Folder {
        QString path;
        FileStamp stamp;
        /// Sorted; everything that is neither a folder nor an image.
        QStringList files;
        QStringList subfolders;
        /// In no order. Only some of them when the folder is known to hold nothing else.
        QStringList images;
        bool isComplete = true;
        /// The extension of the files, when they all have the same. It spares each format a look at
        /// thousands.
        QString soleType;

        QStringList namesOfType(QStringView extension) const;
        /// Full paths.
        QStringList filesOfType(QStringView extension) const;
    };

    SourcePtr source;
    QString path;
    /// Then there is one folder, which shows only that file.
    bool isSingleFile = false;
    /// Shallow ones first.
    std::vector<Folder> folders;

    /// Folders and archives that could not be listed, a sentence each.
    QStringList problems;
    bool passedOverArchives = false;

    /// Opening a large archive takes a while, so those below the path are entered only on request.
    static Result<Survey> of(SourcePtr source, const QString& path, bool entersArchives);

    const Folder* find(const QString& folder) const;
    /// All of a folder's entries, whether or not the survey reached it. Empty when it does not exist.
    Folder listing(const QString& folder) const;
    /// The path of the entry of `folder` that has this name in any letter case, or nothing.
    QString child(const QString& folder, QStringView name) const;
    /// For messages: relative to the surveyed folder.
    QString shortName(const QString& file) const;
};

} // namespace proofsheet
