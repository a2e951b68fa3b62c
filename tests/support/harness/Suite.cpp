#include "tests/support/harness/Suite.h"

#include "model/files/Path.h"
#include "tests/support/generator/Park.h"

#include <QSettings>
#include <rapidcheck.h>

namespace proofsheet::test {

void Suite::init()
{
    m_scratch.emplace();
    QDir().mkpath(at());
    qputenv("XDG_DATA_HOME", m_scratch->filePath(u"user/data"_s).toUtf8());
    qputenv("XDG_CACHE_HOME", m_scratch->filePath(u"user/cache"_s).toUtf8());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch->filePath(u"user/config"_s));
}

QString Suite::at(const QString& name) const
{
    return path::join(QDir(m_scratch->path()).canonicalPath() + u"/scratch"_s, name);
}

QString Suite::putImage(const QString& name, QSize size, quint64 seed) const
{
    return put(name, generator::drawPark(seed, size).picture);
}

QMap<QString, std::function<std::unique_ptr<QObject>()>>& suites()
{
    static QMap<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

QString sourcePath(const QString& name)
{
    return path::join(QDir(toText(PROOFSHEET_SOURCE_DIR)).canonicalPath(), name);
}

QString samplePath(const char* name)
{
    return sourcePath(u"resources/samples/"_s + toText(name));
}

QString corpusPath(const QString& name)
{
    return path::join(QDir(qEnvironmentVariable("PROOFSHEET_CORPUS")).canonicalPath(), name);
}

bool holdsForAllSeeds(const std::function<QString(Random&)>& property)
{
    return rc::check([&] {
        Random random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
        if (const QString fault = property(random); !fault.isEmpty())
            RC_FAIL(fault.toStdString());
    });
}

} // namespace proofsheet::test
