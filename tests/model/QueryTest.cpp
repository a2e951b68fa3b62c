#include "model/dataset/RowSort.h"
#include "model/files/NameSort.h"
#include "model/query/Completion.h"
#include "model/query/Terms.h"
#include "model/stats/Facets.h"
#include "model/stats/Statistics.h"
#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {
namespace {

/// A query as text, together with what it means for one sample and object, worked out the slow and obvious
/// way.
struct NaiveQuery {
    QString text;
    std::function<Truth(const Dataset&, Row sample, Row object)> test;
    bool namesObjects = false;
};

NaiveQuery naiveTest(Random& random, bool mayNameObjects)
{
    const int number = random.between(0, 3);
    const auto ofObject = [](auto test) {
        return [test](const Dataset& data, Row, Row object) {
            return object == noRow ? Truth::Unknown : truthOf(test(data.objects, object));
        };
    };
    const auto sunny = [](const Dataset& data, Row sample, Row) {
        return findAttribute(data.samples.attributes, u"sunny")->flags[sample];
    };
    switch (random.between(0, mayNameObjects ? 7 : 4)) {
    case 0: return {u"SUNNY"_s, sunny};
    case 1:
        return {u"missing(sunny)"_s, [=](const Dataset& data, Row sample, Row) {
                    return truthOf(sunny(data, sample, noRow) == Truth::Unknown);
                }};
    case 2:
        return {phrase("objects >= %1", number), [=](const Dataset& data, Row sample, Row) {
                    return truthOf(int(data.objects.ofSample[sample].size()) >= number);
                }};
    case 3:
        return {u"split != Val"_s, [](const Dataset& data, Row sample, Row) {
                    return truthOf(!data.splitsOf(sample).contains(u"val"));
                }};
    case 4:
        return {phrase("name ~ \"%1.\"", number), [=](const Dataset& data, Row sample, Row) {
                    return truthOf(data.samples.name.text(sample).contains(phrase("%1.", number)));
                }};
    case 5:
        return {u"class in (CAT, \"big dog\")"_s,
                ofObject([](const ObjectTable& table, Row row) { return table.category[row] < 2; }), true};
    case 6:
        return {phrase("area < %1", number * 200), ofObject([=](const ObjectTable& table, Row row) {
                    return table.box[row].area() < number * 200;
                }),
                true};
    default:
        return {phrase("box_width != %1", number * 10), ofObject([=](const ObjectTable& table, Row row) {
                    return table.box[row].width != number * 10;
                }),
                true};
    }
}

NaiveQuery naiveQuery(Random& random, int depth, bool mayCount = true)
{
    const int kind = depth == 0 ? 0 : random.between(0, mayCount ? 4 : 3);
    if (kind == 0)
        return naiveTest(random, random.chance(0.7));
    const NaiveQuery one = naiveQuery(random, depth - 1, mayCount && kind != 4);
    if (kind == 1)
        return {phrase("not (%1)", one.text),
                [one](const Dataset& data, Row sample, Row object) {
                    return opposite(one.test(data, sample, object));
                },
                one.namesObjects};
    if (kind == 4) {
        const int least = random.between(1, 3);
        return {phrase(least == 1 ? "any(%1%2)" : "count(%1) >= %2", one.text,
                       least == 1 ? QString() : toText(least)),
                [=](const Dataset& data, Row sample, Row) {
                    int count = 0;
                    for (const Row object : data.objects.ofSample[sample])
                        count += int(one.test(data, sample, object) == Truth::Yes);
                    return truthOf(count >= least);
                }};
    }
    const NaiveQuery other = naiveQuery(random, depth - 1, mayCount);
    return {phrase("(%1 %2 %3)", one.text, kind == 2 ? "AND" : "or", other.text),
            [=](const Dataset& data, Row sample, Row object) {
                const auto [least, most] =
                    std::minmax({one.test(data, sample, object), other.test(data, sample, object)});
                return kind == 2 ? least : most;
            },
            one.namesObjects || other.namesObjects};
}

} // namespace

class QueryTest : public Suite {
    Q_OBJECT

    Loaded pets()
    {
        Random random(1);
        for (const char* split : {"train", "val"}) {
            QStringList images;
            QStringList objects;
            for (int image = 1; image <= 20; ++image) {
                images.append(
                    phrase(R"({"id":%1,"file_name":"%2%1.jpg","width":99,"height":99%3})", image, split,
                           std::array{"", R"(,"sunny":true)", R"(,"sunny":false)"}[random.next() % 3]));
                for (int count = random.between(0, 4); count > 0; --count) {
                    const std::array draws{random.between(1, 3), 10 * random.between(1, 3),
                                           10 * random.between(1, 3)};
                    objects.append(phrase(R"({"id":%1,"image_id":%2,"category_id":%3,"bbox":[0,0,%4,%5]})",
                                          objects.size() + 1, image, draws[0], draws[1], draws[2]));
                }
            }
            put(phrase("annotations/instances_%1.json", split),
                phrase("{\"images\":[%1],\"annotations\":[%2],\"categories\":[{\"id\":1,\"name\":\"cat\"},{"
                       "\"id\":2,\"name\":\"big dog\"},{\"id\":3,\"name\":\"\\\"or\\\"\"}]}",
                       images.join(u','), objects.join(u','))
                    .toUtf8());
        }
        return Loaded(at());
    }

private slots:
    void agreesWithANaiveEvaluator()
    {
        const Loaded dataset = pets();
        QVERIFY(holdsForAllSeeds([&](Random& random) {
            const NaiveQuery query = naiveQuery(random, 4);
            std::vector<Row> samples;
            std::vector<Row> objects;
            for (const Row sample : rowsUpTo(dataset->samples.size())) {
                const size_t before = objects.size();
                for (const Row object : dataset->objects.ofSample[sample]) {
                    if (query.test(*dataset, sample, object) == Truth::Yes)
                        objects.push_back(object);
                }
                if (objects.size() > before
                    || (dataset->objects.ofSample[sample].empty()
                        && query.test(*dataset, sample, noRow) == Truth::Yes))
                    samples.push_back(sample);
            }
            const Selection selection = dataset.select(query.text);
            return selection.samples == samples && selection.objects == objects ? QString() : query.text;
        }));
    }

    void pointsAtErrors_data()
    {
        QTest::addColumn<QString>("query");
        QTest::addColumn<int>("position");
        QTest::addColumn<QString>("message");
        QTest::newRow("field") << "sunny and aera < 3" << 10 << "Did you mean \"area\"?";
        QTest::newRow("class") << "class = cta" << 8 << "Did you mean \"cat\"?";
        QTest::newRow("split") << "split = test" << 8 << "test";
        QTest::newRow("number") << "area < big" << 7 << "number";
        QTest::newRow("bracket") << "(sunny" << 6 << "bracket";
        QTest::newRow("quote") << "name ~ \"a" << 7 << "quote";
        QTest::newRow("nesting") << QString(100'000, u'(') << 65 << "64";
    }

    void pointsAtErrors()
    {
        QFETCH(QString, query);
        QFETCH(QString, message);
        const Result<Selection> selection = select({query}, Fields(pets().snapshot));
        VERIFY_HAS(errorOf(selection), message);
        QTEST(int(selection.error().position), "position");
    }

    void quotesAnyName()
    {
        const Loaded dataset = pets();
        for (const QString& name : dataset->categoryNames())
            QVERIFY(!dataset.select(u"class = "_s + query::quoted(name)).objects.empty());
    }

    void sortsShufflesAndLimits()
    {
        const Loaded dataset = pets();
        const Fields fields(dataset.snapshot);
        const std::vector<Row> objects =
            must(select({.sortField = u"area"_s, .descending = true}, fields)).objects;
        QVERIFY(std::ranges::is_sorted(objects, std::greater(),
                                       [&](Row object) { return dataset->objects.area(object); }));
        const std::vector<Row> samples = must(select({.sortField = u"sunny"_s}, fields)).samples;
        QVERIFY(!fields.find(u"sunny")->value(samples.back()).isValid());
        const auto drawn = [&](quint64 seed) {
            return must(select({.shuffleSeed = seed, .limit = 5}, fields)).samples;
        };
        QCOMPARE(drawn(1).size(), 5U);
        QCOMPARE(drawn(1), drawn(1));
        QVERIFY(drawn(1) != drawn(2));
    }

    void rowsSortAsAStableSortWouldAtAnySize()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            std::vector<quint64> keys(random.between(0, random.chance(0.15) ? 150'000 : 300));
            const int unusedBits = random.between(0, 63);
            const double outliers = random.uniform(-0.1, 0.1);
            for (quint64& key : keys)
                key = random.chance(outliers) ? ~quint64(0) : random.next() >> unusedBits;
            std::vector<Row> rows = allRows(keys.size());
            random.shuffle(rows);
            std::vector<Row> expected = rows;
            std::ranges::stable_sort(expected, {}, [&](Row row) { return keys[row]; });
            sortByKey(rows, keys);
            return rows == expected ? QString() : phrase("%1 keys are out of order", keys.size());
        }));
    }

    void namesSortAsQtSortsThem()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            const QString letters = u"01a\u00fe\u00ff\u0100\u4e2d"_s;
            const QString prefix = u"img_"_s.first(random.between(0, 4));
            QStringList names(random.between(0, 200), prefix);
            for (QString& name : names) {
                for (int length = random.between(0, 11); length > 0; --length)
                    name += letters[random.between(0, random.chance(0.7) ? 0 : 6)];
            }
            QStringList expected = names;
            expected.sort();
            sortNames(names);
            return names == expected ? QString() : names.join(u' ');
        }));
    }

    void controlsLeaveOtherTermsAsTyped()
    {
        query::Terms terms(u"(a or B)  and class = cat and not Smiling"_s);
        QCOMPARE(terms.flag(u"smiling"_s), Truth::No);
        terms.choose(u"class"_s, {u"cat"_s, u"big dog"_s})
            .setFlag(u"Smiling"_s, Truth::Unknown)
            .setRange(u"area"_s, {5, {}});
        COMPARE_TEXT(terms.text(), "(a or B) and class in (cat, \"big dog\") and area >= 5");
        COMPARE_TEXT(query::Terms(u"a or b"_s).add(u"c"_s).text(), "(a or b) and c");
    }

    void completesFieldsAndValues()
    {
        const Fields fields(pets().snapshot);
        QCOMPARE(query::complete(u"class = bi"_s, 10, fields).choices, QStringList{u"\"big dog\""_s});
        QCOMPARE(query::complete(u"not sun"_s, 7, fields).choices.first(), u"sunny"_s);
        COMPARE_TEXT(query::withNameSearch(u"val7.jpg"_s, fields), "name ~ val7.jpg");
        COMPARE_TEXT(query::withNameSearch(u"sunny"_s, fields), "sunny");
    }

    void everyCountIsWhatItsQueryGives()
    {
        const Loaded dataset = pets();
        const Fields fields(dataset.snapshot);
        const QString query = u"sunny and class = cat"_s;
        const Facets facets = countFacets(query, dataset.select(query), fields);
        QCOMPARE(facets.values[u"class"_s][1],
                 std::ssize(dataset.select(u"sunny and class = \"big dog\""_s).objects));
        QCOMPARE(facets.values[u"split"_s][1],
                 std::ssize(dataset.select(query + u" and split = val"_s).samples));

        const Statistics statistics = computeStatistics(dataset.select({}), fields);
        QVERIFY(statistics.histograms.size() >= 4);
        for (const Histogram& histogram : statistics.histograms) {
            for (const Histogram::Bin& bin : histogram.bins) {
                const Selection selection = dataset.select(bin.query);
                QCOMPARE(
                    std::ssize(selection.matching.isAboutObjects ? selection.objects : selection.samples),
                    bin.count);
            }
        }
        QCOMPARE(std::reduce(statistics.heatMap.begin(), statistics.heatMap.end()),
                 qint64(dataset->objects.size()));
    }

    void correlatesAttributes()
    {
        const Loaded table(put("t.csv", "id,a,b,c\n1,1,0,1\n2,0,1,1\n3,1,0,0\n4,0,1,0\n5,1,,\n"));
        QCOMPARE(computeStatistics(table.select({}), Fields(table.snapshot)).correlations,
                 (std::vector<double>{1, -1, 0, -1, 1, 0, 0, 0, 1}));
    }
};

REGISTER_SUITE(QueryTest)

} // namespace proofsheet::test

#include "QueryTest.moc"
