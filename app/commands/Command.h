#pragma once

#include "app/commands/Options.h"
#include "app/commands/Workspace.h"

namespace proofsheet {

enum ExitStatus { Done = 0, FoundFaults = 1, CouldNotRun = 2 };

/// One verb of the command line. The help, the man page and the completion derive from these.
class Command {
public:
    struct Description {
        const char* name;
        const char* summary;
        /// Whole command lines, one on each line.
        const char* examples;
    };

    explicit Command(Description described) : description(described) {}
    virtual ~Command() = default;
    Q_DISABLE_COPY_MOVE(Command)

    const Description description;
    bool printsJson = false;

    /// Its own, beside the path and the shared ones.
    virtual void addOptions(CLI::App&) {}
    /// Drawing needs Qt's fonts, which take time to load.
    virtual bool draws() const { return false; }
    virtual bool needsOneReading() const { return false; }
    /// Before the dataset is opened, so that a mistake is refused at once.
    virtual Result<> prepare(const Request&, Workspace&) { return {}; }
    virtual Result<ExitStatus> run(Workspace& workspace) = 0;
};

std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> listCommand();
std::unique_ptr<Command> statsCommand();
std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> exportCommand();
std::unique_ptr<Command> tagCommand();
std::unique_ptr<Command> evalCommand();

} // namespace proofsheet
