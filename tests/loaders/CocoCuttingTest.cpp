#include "tests/support/harness/CocoPieces.h"
#include "tests/support/harness/Suite.h"

#include <nlohmann/json.hpp>

namespace proofsheet::test {
namespace {

/// Full of things that look like the boundary between two records.
nlohmann::ordered_json decoy(Random& random, int depth = 0)
{
    using Json = nlohmann::ordered_json;
    switch (random.between(0, depth > 2 ? 2 : 5)) {
    case 0:
        return std::array{R"(},{"id":1})", R"(\)", R"("annotations":[{"id":1}],"a")", "}, {",
                          "é]"}[random.next() % 5];
    case 1: return random.uniform(-5, 5);
    case 2: return nullptr;
    case 3:
        return Json::array({{{"id", random.between(0, 9)}},
                            {{"id", 2}, {"image_id", decoy(random, depth + 1)}},
                            {{"id", 3}}});
    case 4: return {{"annotations", Json::array({decoy(random, depth + 1), decoy(random, depth + 1)})}};
    default: return Json::array();
    }
}

QByteArray trickyCoco(Random& random, qsizetype* records = nullptr)
{
    std::vector<std::string> keys{"images", "annotations", "info", "extra"};
    random.shuffle(keys);
    nlohmann::ordered_json document;
    for (const std::string& key : keys)
        document[key] = key == "info" ? decoy(random) : nlohmann::ordered_json::array();
    for (int record = random.between(0, 40); record > 0; --record) {
        document["images"].push_back({{"id", record}, {"x", decoy(random)}, {"file_name", "a},{.jpg"}});
        document["annotations"].push_back(
            {{"id", record}, {"y", decoy(random)}, {"image_id", record}, {"bbox", {1, 2, record, 4}}});
        document["extra"].push_back({{"id", record}});
    }
    if (records)
        *records = 2 * std::ssize(document["images"]);
    return QByteArray::fromStdString(document.dump(random.between(-1, 2)));
}

} // namespace

class CocoCuttingTest : public Suite {
    Q_OBJECT

private slots:
    void anyCutGivesTheSameRecords()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            qsizetype records = 0;
            const QByteArray json = trickyCoco(random, &records);
            const QString whole = parsedInPieces(json, 1 << 24);
            const bool isRight =
                whole.count(u'\n') == records && parsedInPieces(json, random.between(1, 400)) == whole;
            return isRight ? QString() : whole + toText(json.constData());
        }));
    }

    void aFileThatIsCutOffIsRefusedWithItsPosition()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            const QByteArray json = trickyCoco(random);
            const QString outcome =
                parsedInPieces(json.left(random.between(1, int(json.size()) - 1)), random.between(1, 400));
            return outcome.startsWith(u"error: ") && outcome.contains(u"byte ")
                       ? QString()
                       : u"not refused: "_s + outcome;
        }));
    }

    void damageGivesTheSameOutcomeForAnyCut()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            QByteArray json = trickyCoco(random);
            json[random.between(0, int(json.size()) - 1)] = "{}[],:\"x\\"[random.between(0, 8)];
            const QString whole = parsedInPieces(json, 1 << 24);
            const QString cut = parsedInPieces(json, random.between(1, 400));
            return cut == whole ? QString() : phrase("%1\nagainst %2\nin %3", cut, whole, json.constData());
        }));
    }

    void aBrokenBoxIsRefusedAtItsByte()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            QByteArray json = trickyCoco(random);
            const qsizetype key = json.indexOf("\"bbox\"", random.between(0, int(json.size())));
            if (key < 0)
                return QString();
            const qsizetype place = json.indexOf('2', key);
            json[place] = '?';
            const QString outcome = parsedInPieces(json, random.between(1, 400));
            return outcome.contains(u"byte "_s + QString::number(place))
                       ? QString()
                       : phrase("%1, not at %2", outcome, place);
        }));
    }
};

REGISTER_SUITE(CocoCuttingTest)

} // namespace proofsheet::test

#include "CocoCuttingTest.moc"
