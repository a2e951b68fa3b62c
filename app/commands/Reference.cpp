#include "app/commands/Reference.h"

#include "loaders/Format.h"
#include "model/checks/Check.h"
#include "model/transforms/Step.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>

namespace proofsheet {
namespace {

QString markdownTable(QList<QStringList> rows)
{
    rows.insert(1, QStringList(rows.first().size(), u"---"_s));
    QString table;
    for (QStringList& row : rows)
        table += phrase("| %1 |\n", row.replaceInStrings(u"|"_s, u"\\|"_s).join(u" | "));
    return table;
}

QString checksTable()
{
    QList<QStringList> rows{{u"Id"_s, u"Severity"_s, u"Finds"_s, u"Downstream"_s, u"Threshold"_s}};
    for (const Check& check : checks()) {
        const char* stage = std::array{"", " (pixels)", " (predictions)"}[check.stage];
        rows.append({phrase("`%1`", check.id), severityName(check.severity),
                     phrase("%1%2", check.title, stage), toText(check.consequence),
                     check.threshold.meaning
                         ? phrase("%1: %2", check.threshold.value, check.threshold.meaning)
                         : QString()});
    }
    return markdownTable(rows);
}

QString stepsTable()
{
    QList<QStringList> rows{{u"Step"_s, u"Does"_s, u"Parameters and defaults"_s}};
    for (const StepType& type : stepTypes()) {
        Step step{&type};
        QStringList parameters;
        for (const Parameter& parameter : type.parameters) {
            step.values.push_back(parameter.byDefault);
            parameters.append(parameter.byDefault.empty()
                                  ? phrase("`%1`", parameter.name)
                                  : phrase("`%1=%2`", parameter.name, step.spelled(parameter.name)));
        }
        rows.append({phrase("`%1`", type.name), toText(type.help), parameters.join(u", ")});
    }
    return markdownTable(rows);
}

QString formatsTable()
{
    QList<QStringList> rows{{u"Name"_s, u"Format"_s, u"Recognised by"_s, u"Written from"_s}};
    for (const Format* format : formats())
        rows.append({phrase("`%1`", format->name), toText(format->title), toText(format->looksFor),
                     toText(!format->write             ? "not written"
                            : format->writesOnlyItself ? "itself"
                                                       : "any dataset")});
    return markdownTable(rows);
}

std::vector<const CLI::App*> verbsOf(const CLI::App& app)
{
    return app.get_subcommands(std::function<bool(const CLI::App*)>());
}

QString roff(const std::string& text)
{
    return u"\\&"_s
           + toText(text).replace(u'\\', u"\\e"_s).replace(u'-', u"\\-"_s).replace(u'\n', u"\n\\&"_s);
}

QString manOptions(const CLI::App& app, bool shared)
{
    QString text;
    for (const CLI::Option* option : app.get_options()) {
        const bool isGrouped = toText(option->get_group()).toLower() != "options"_L1;
        if (isGrouped == shared && option != app.get_help_ptr())
            text += phrase(".TP\n\\fB%1\\fR %2\n%3\n", roff(option->get_name()),
                           roff(option->get_expected_max() > 0 ? option->get_type_name() : ""),
                           roff(option->get_description()));
    }
    return text;
}

QString manPage(const CLI::App& app)
{
    QString page = phrase(".TH PROOFSHEET 1 \"\" \"Proofsheet %1\"\n.SH NAME\n"
                          "proofsheet \\- browse, check and cut computer-vision datasets\n.SH SYNOPSIS\n"
                          ".B proofsheet\n[\\fICOMMAND\\fR] [\\fIPATH\\fR] [\\fIOPTIONS\\fR]\n.SH "
                          "DESCRIPTION\n%2\n.SH COMMANDS\n",
                          QCoreApplication::applicationVersion(), roff(app.get_description()));
    for (const CLI::App* verb : verbsOf(app))
        page += phrase(".SS %1\n%2.\n%3.PP\n.nf\n%4\n.fi\n", verb->get_name(), roff(verb->get_description()),
                       manOptions(*verb, false), roff(verb->get_footer()));
    return page
           + phrase(".SH OPTIONS OF THE WINDOW AND ALL COMMANDS\n%1.SH EXIT STATUS\n"
                    "0 when done, 1 when check found something at or above \\-\\-fail\\-on, 2 when the job "
                    "could not be done.\n"
                    ".SH FILES\n.TP\n~/.local/share/proofsheet\nTags and saved "
                    "queries.\n.TP\n~/.cache/proofsheet\n"
                    "Pixel measures.\n.TP\n/usr/share/doc/proofsheet\nThe manual.\n",
                    manOptions(app, true));
}

QString completionCases(const CLI::App& app, const QString& verb, QStringList words)
{
    QString cases;
    QStringList names;
    for (const CLI::Option* option : app.get_options()) {
        const QString values = toText(option->get_type_name());
        const bool isChoice = values.contains(u'|') && values == values.toLower();
        if (!option->get_lnames().empty())
            names.append(toText(option->get_name()));
        if (isChoice && option->get_lnames().empty())
            words += values.split(u'|');
        else if (isChoice)
            cases +=
                phrase("    %1\\ %2\\ *) words='%3' ;;\n", verb, names.last(), values.split(u'|').join(u' '));
    }
    return cases
           + phrase("    %1\\ *\\ -*) words='%2' ;;\n    %1\\ *) words='%3' ;;\n", verb, names.join(u' '),
                    words.join(u' '));
}

QString bashCompletion(const CLI::App& app)
{
    QString cases;
    QStringList verbs;
    for (const CLI::App* verb : verbsOf(app)) {
        verbs.append(toText(verb->get_name()));
        cases += completionCases(*verb, verbs.last(), {});
    }
    return phrase("# shellcheck shell=bash\n_proofsheet() {\n    local words\n    case \"${COMP_WORDS[1]} $3 "
                  "$2\" in\n%1%2    esac\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
                  "complete -o default -F _proofsheet proofsheet\n",
                  cases, completionCases(app, u"*"_s, verbs));
}

} // namespace

QStringList referenceTopics()
{
    return {u"checks"_s, u"steps"_s, u"formats"_s, u"man"_s, u"bash"_s};
}

QString referenceText(const QString& topic, const CLI::App& commandLine)
{
    if (topic == "man"_L1)
        return manPage(commandLine);
    if (topic == "bash"_L1)
        return bashCompletion(commandLine);
    return topic == "checks"_L1 ? checksTable() : topic == "steps"_L1 ? stepsTable() : formatsTable();
}

} // namespace proofsheet
