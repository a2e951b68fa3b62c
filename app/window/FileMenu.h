#pragma once

#include "app/window/Parts.h"

namespace proofsheet {

/// What comes in and what goes out: datasets, predictions, exports, pictures and pipelines.
class FileMenu : public WindowMenu {
    Q_OBJECT

public:
    explicit FileMenu(const Parts& parts);

    QAction* openFolder = nullptr;
    QAction* openFile = nullptr;
    QAction* exportSelection = nullptr;
    QAction* saveView = nullptr;

private:
    void listRecent(QMenu& menu);
    void addReadingOptions();
    void addPipelineActions();
    void showExportDialog();
    void showDetails();
    void savePicture(const QImage& image, const QString& name);
    void write(const QString& path, const std::function<Result<QByteArray>()>& content);

    Inbox m_inbox;
    Workers m_writer;
};

} // namespace proofsheet
