#pragma once

#include "app/window/Opener.h"
#include "views/common/NoticeBar.h"

namespace proofsheet {

/// Decides what the user has to be told about the open dataset, and offers the way out.
class Notices : public NoticeBar {
    Q_OBJECT

public:
    Notices(Session& session, Opener& opener);

    void report(const Error& error);

signals:
    void imageFolderWanted();

private:
    void introduceDataset();
    void offerReadings();
    void offerImageFolder();
    void explainQuery();

    Session& m_session;
    Opener& m_opener;
    bool m_hasJudgedImages = false;
    QString m_explanation;
};

} // namespace proofsheet
