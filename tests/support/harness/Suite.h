#pragma once

#include "model/base/Random.h"
#include "model/base/Result.h"
#include "tests/support/generator/Files.h"

#include <QTemporaryDir>
#include <QTest>

namespace proofsheet::test {

using generator::contentOf;

/// Each test gets an empty scratch folder, and empty data, cache and settings folders.
class Suite : public QObject {
    Q_OBJECT

protected:
    QString at(const QString& name = {}) const;
    QString at(const char* name) const { return at(toText(name)); }
    /// Gives the file's path.
    template <class Name, class Content>
    QString put(const Name& name, const Content& content) const
    {
        generator::put(at(name), content);
        return at(name);
    }
    /// A park scene, in the type that the extension names.
    QString putImage(const QString& name, QSize size = {100, 80}, quint64 seed = 1) const;
    QString putImage(const char* name, QSize size = {100, 80}, quint64 seed = 1) const
    {
        return putImage(toText(name), size, seed);
    }

protected slots:
    virtual void init();
    virtual void cleanup() {}

private:
    std::optional<QTemporaryDir> m_scratch;
};

QMap<QString, std::function<std::unique_ptr<QObject>()>>& suites();

template <class T>
const bool isRegistered =
    (suites().insert(toText(T::staticMetaObject.className()).section(u':', -1), std::make_unique<T>), true);

QString sourcePath(const QString& name);
QString samplePath(const char* name);
QString corpusPath(const QString& name);

/// Tries the property on seeds that RapidCheck draws. It gives what is wrong, or nothing.
bool holdsForAllSeeds(const std::function<QString(Random&)>& property);

/// An exception ends the test with the error's text.
template <class T>
T must(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().text().toStdString());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class T>
QString errorOf(const Result<T>& result)
{
    return result ? u"(no error)"_s : result.error().text();
}

} // namespace proofsheet::test

#define REGISTER_SUITE(Name)                                                                                 \
    [[maybe_unused]] const bool isRegistered##Name = proofsheet::test::isRegistered<Name>;

#define VERIFY_HAS(text, part)                                                                               \
    do {                                                                                                     \
        const QString whole = proofsheet::toText(text);                                                      \
        QVERIFY2(whole.contains(proofsheet::toText(part)), qUtf8Printable(whole.left(1500)));                \
    } while (false)

#define COMPARE_TEXT(actual, expected) QCOMPARE(proofsheet::toText(actual), proofsheet::toText(expected))

#define SKIP_WITHOUT_CORPUS()                                                                                \
    if (qEnvironmentVariableIsEmpty("PROOFSHEET_CORPUS"))                                                    \
    QSKIP("Set PROOFSHEET_CORPUS to the folder of real datasets to run this test")
