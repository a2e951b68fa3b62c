#include "tests/support/harness/Program.h"

#include <QProcess>

namespace proofsheet::test {

QString programPath()
{
    return QCoreApplication::applicationDirPath() + u"/proofsheet"_s;
}

Outcome runShell(const QString& line, const QString& folder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(toText(name));
    environment.insert(u"PATH"_s,
                       QCoreApplication::applicationDirPath() + u':' + environment.value(u"PATH"_s));
    environment.insert(u"SAMPLES"_s, sourcePath(u"resources/samples"_s));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(u"bash"_s, {u"-c"_s, line});
    const bool hasEnded = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace proofsheet::test
