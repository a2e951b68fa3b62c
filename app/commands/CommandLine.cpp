#include "app/commands/CommandLine.h"

#include "app/commands/Command.h"
#include "app/commands/Reference.h"

#include <QGuiApplication>

namespace proofsheet {
namespace {

std::string examplesFooter(const char* examples)
{
    return (u"Examples:\n  "_s + toText(examples).replace(u'\n', u"\n  "_s)).toStdString();
}

/// Later versions of CLI11 wrap a footer like prose, which breaks a long example in two.
void keepFooterLines(auto& formatter)
{
    if constexpr (requires { formatter.enable_footer_formatting(false); })
        formatter.enable_footer_formatting(false);
}

[[noreturn]] void runCommand(Command& command, const Request& request, char** argv)
{
    // Qt would take options such as --style for its own.
    int argc = 1;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    [[maybe_unused]] const std::unique_ptr<QCoreApplication> application =
        command.draws() ? std::make_unique<QGuiApplication>(argc, argv)
                        : std::make_unique<QCoreApplication>(argc, argv);
    std::setlocale(LC_NUMERIC, "C");

    Terminal terminal;
    Workspace workspace(terminal);
    const Result<ExitStatus> status =
        command.prepare(request, workspace)
            .and_then([&] { return workspace.load(request, command.needsOneReading()); })
            .and_then([&] { return command.run(workspace); })
            .and_then([&](ExitStatus ended) { return terminal.flush().map([ended] { return ended; }); });
    if (!status)
        terminal.tell(u"proofsheet: "_s + status.error().text());
    // Taking a large dataset apart would add a tenth to the time. Nothing is left to clean up but memory.
    terminal.close();
    std::quick_exit(status.value_or(CouldNotRun));
}

} // namespace

int runCommandLine(int argc, char** argv, WindowLauncher launchWindow)
{
    Request request;
    const char* pathHelp = "A dataset's folder or zip file, or one annotation file";
    CLI::App app("Browse, check and cut computer-vision datasets where they lie.\n"
                 "Without a command, it opens the window.",
                 "proofsheet");
    app.set_version_flag("--version", "proofsheet " + QCoreApplication::applicationVersion().toStdString());
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(34);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");

    const std::array commands{infoCommand(),   listCommand(),   statsCommand(), checkCommand(),
                              renderCommand(), exportCommand(), tagCommand(),   evalCommand()};
    for (const std::unique_ptr<Command>& command : commands) {
        CLI::App& verb = *app.add_subcommand(command->description.name, command->description.summary);
        verb.group("Commands")->footer(examplesFooter(command->description.examples));
        addText(verb, "PATH", request.open.path, "", toText(pathHelp))->required();
        command->addOptions(verb);
        verb.add_flag("--json", command->printsJson, "Print JSON");
        addSharedOptions(verb, request);
    }
    int topic = 0;
    CLI::App& reference =
        *app.add_subcommand("reference", "Print a list from the manual, the man page or the completion");
    reference.group("Commands")->footer(examplesFooter("proofsheet reference checks"));
    addChoice(
        reference, "TOPIC", referenceTopics(), [&topic](int place) { topic = place; }, "What to print")
        ->required();

    addText(app, "PATH", request.open.path, "", toText(pathHelp));
    addSharedOptions(app, request);
    keepFooterLines(*app.get_formatter());
    app.footer(examplesFooter("proofsheet ~/data/coco\n"
                              "proofsheet ~/data/coco --split val --where 'class = person and area < 1024'\n"
                              "proofsheet check --help"));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Done : CouldNotRun;
    }

    if (reference.parsed()) {
        std::fputs(qUtf8Printable(referenceText(referenceTopics()[topic], app)), stdout);
        return Done;
    }
    for (const std::unique_ptr<Command>& command : commands) {
        if (app.got_subcommand(command->description.name))
            runCommand(*command, request, argv);
    }
    argc = 1;
    return launchWindow(argc, argv, request);
}

} // namespace proofsheet
