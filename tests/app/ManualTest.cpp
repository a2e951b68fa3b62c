#include "tests/support/harness/Datasets.h"
#include "tests/support/harness/Program.h"

#include <QRegularExpression>

namespace proofsheet::test {

/// What the manual and the help say is tried for real.
class ManualTest : public Suite {
    Q_OBJECT

    static QString page(const QString& name) { return QString::fromUtf8(contentOf(sourcePath(name))); }

    static QStringList pages()
    {
        QStringList names{u"README.md"_s};
        for (const QString& name : QDir(sourcePath(u"docs"_s)).entryList({u"*.md"_s}))
            names.append(u"docs/"_s + name);
        return names;
    }

    static QStringList linesOfBlocks(const char* language)
    {
        QStringList lines;
        for (const QString& name : pages()) {
            for (const QRegularExpressionMatch& block :
                 QRegularExpression(phrase("```%1\\n([^`]*)```", language)).globalMatch(page(name)))
                lines += block.captured(1).split(u'\n', Qt::SkipEmptyParts);
        }
        return lines;
    }

private slots:
    void documentedCommandsRun()
    {
        copyFolder(samplePath(""), at());
        const QStringList lines = linesOfBlocks("sh").filter(QRegularExpression(u"^(proofsheet|cp) "_s));
        QVERIFY(lines.size() > 20);
        for (const QString& line : lines) {
            const Outcome outcome = runShell(line, at());
            QVERIFY2(outcome.status == 0, qPrintable(line + u'\n' + outcome.err));
        }
    }

    void documentedQueriesRun()
    {
        const Fields parks(Loaded(samplePath("coco")).snapshot);
        const Fields faces(Loaded(samplePath("celeba")).snapshot);
        QVERIFY(!linesOfBlocks("query").isEmpty());
        for (const QString& query : linesOfBlocks("query"))
            QVERIFY2(select({query}, parks) || select({query}, faces), qPrintable(query));
        for (const Field& field : parks.all())
            QVERIFY2(field.isAttribute || field.name == "difficult"_L1
                         || page(u"docs/queries.md"_s).contains(u'`' + field.name + u'`'),
                     qPrintable(field.name));
    }

    void everyCommandHasHelpWithExamplesThatRun()
    {
        copyFolder(samplePath("coco"), at("data/coco"));
        put("results.json", contentOf(samplePath("coco-predictions.json")));
        for (const char* command :
             {"info", "list", "stats", "check", "render", "export", "tag", "eval", "reference"}) {
            const QStringList examples =
                runShell(phrase("proofsheet %1 --help", command), at()).lines().filter(u"  proofsheet "_s);
            QVERIFY2(!examples.isEmpty(), command);
            for (const QString& example : examples) {
                const Outcome outcome = runShell(u"HOME=$PWD; "_s + example, at());
                QVERIFY2(outcome.status == 0 || outcome.status == 1,
                         qPrintable(example + u'\n' + outcome.err));
            }
        }
        const QString version = runShell(u"proofsheet --version"_s, at()).out.section(u' ', 1).trimmed();
        VERIFY_HAS(page(u"CHANGELOG.md"_s), u"## "_s + version);
    }

    void theListsAreTheProgramsOwn()
    {
        for (const auto& [topic, name] :
             {std::pair("checks", "checks"), {"steps", "transforms"}, {"formats", "formats"}})
            VERIFY_HAS(page(phrase("docs/%1.md", name)),
                       runShell(phrase("proofsheet reference %1", topic), at()).out);
    }

    void linksLeadSomewhere()
    {
        for (const QString& name : pages()) {
            for (const QRegularExpressionMatch& link :
                 QRegularExpression(u"\\]\\(([^)#]+)"_s).globalMatch(page(name)))
                QVERIFY2(QFileInfo(sourcePath(name)).dir().exists(link.captured(1)),
                         qPrintable(name + u": "_s + link.captured(1)));
        }
    }

    void bashCompletesCommandsOptionsAndChoices()
    {
        const auto completed = [this](const char* words) {
            return runShell(phrase("source <(proofsheet reference bash); COMP_WORDS=(proofsheet %1); "
                                   "_proofsheet proofsheet \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo "
                                   "\"${COMPREPLY[@]}\"",
                                   words),
                            at())
                .out.trimmed();
        };
        COMPARE_TEXT(completed("e"), "export eval");
        COMPARE_TEXT(completed("export in out --dr"), "--drop-rejected --drop-class --dry-run");
        COMPARE_TEXT(completed("export in out --to y"), "yolo");
    }
};

REGISTER_SUITE(ManualTest)

} // namespace proofsheet::test

#include "ManualTest.moc"
