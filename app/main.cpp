#include "app/commands/CommandLine.h"
#include "app/window/Launch.h"

int main(int argc, char** argv)
{
    QCoreApplication::setOrganizationName(QStringLiteral("proofsheet"));
    QCoreApplication::setApplicationName(QStringLiteral("proofsheet"));
    QCoreApplication::setApplicationVersion(QStringLiteral(PROOFSHEET_VERSION));
    return proofsheet::runCommandLine(argc, argv, proofsheet::launchWindow);
}
