#include "tests/support/harness/Program.h"

#include <QProcess>

#include <cstdarg>

#ifdef __SANITIZE_THREAD__
// QProcess starts a child by a clone() that shares the memory. ThreadSanitizer takes that for a fork,
// and from then on mistakes the parent for the child. This leads the call past it.
extern "C" int __clone(int (*run)(void*), void* stack, int flags, void* argument, ...);
extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept
{
    std::va_list rest;
    va_start(rest, argument);
    int* descriptor = va_arg(rest, int*);
    va_end(rest);
    return __clone(run, stack, flags, argument, descriptor);
}
#endif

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
