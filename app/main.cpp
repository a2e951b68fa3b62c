#include "app/commands/CommandLine.h"
#include "app/window/Launch.h"

#include <cstdlib>

int main(int argc, char** argv)
{
    // Without TZ, glibc looks at the time zone's file again for each entry of a zip archive.
    ::setenv("TZ", ":/etc/localtime", 0);
    // Later versions of Qt split their painting over a pool of its own. Here all cores already draw.
    ::setenv("QT_NO_GUI_THREADPOOL", "1", 0);
    QCoreApplication::setOrganizationName(QStringLiteral("proofsheet"));
    QCoreApplication::setApplicationName(QStringLiteral("proofsheet"));
    QCoreApplication::setApplicationVersion(QStringLiteral(PROOFSHEET_VERSION));
    return proofsheet::runCommandLine(argc, argv, proofsheet::launchWindow);
}
