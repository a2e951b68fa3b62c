#include "tests/support/harness/Suite.h"
#include "views/common/Theme.h"

#include <QApplication>
#include <csignal>

/// Usage: proofsheet-tests SUITE [Qt Test's options]
int main(int argc, char** argv)
{
    using namespace proofsheet;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=150");
    QCoreApplication::setOrganizationName(u"proofsheet"_s);
    QCoreApplication::setApplicationName(u"proofsheet"_s);
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    std::signal(SIGXFSZ, SIG_IGN);
    applyTheme(Theme::Light);

    const QStringList arguments = QCoreApplication::arguments().mid(1);
    if (!test::suites().contains(arguments.value(0))) {
        std::fprintf(stderr, "Name a suite: %s\n", qPrintable(test::suites().keys().join(u' ')));
        return 2;
    }
    return QTest::qExec(test::suites()[arguments.first()]().get(), arguments);
}
