#include "app/window/Launch.h"

#include "app/window/MainWindow.h"

#include <QApplication>
#include <csignal>

namespace proofsheet {

int launchWindow(int& argc, char** argv, const Request& request)
{
    // Qt would abort, with advice about plugins.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        std::fputs("proofsheet: there is no display for the window. The commands need none: see proofsheet "
                   "--help.\n",
                   stderr);
        return 2;
    }
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    std::signal(SIGXFSZ, SIG_IGN);
    QGuiApplication::setApplicationDisplayName(u"Proofsheet"_s);
    QGuiApplication::setDesktopFileName(u"org.proofsheet.Proofsheet"_s);
    QGuiApplication::setWindowIcon(applicationIcon());
    applyTheme(Settings().theme());

    MainWindow window;
    if (!request.open.path.isEmpty())
        window.open(request);
    window.show();
    return QApplication::exec();
}

} // namespace proofsheet
