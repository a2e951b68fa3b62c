#include "loaders/yolo/YoloConfig.h"

#include "loaders/common/ClassList.h"
#include "loaders/common/Placement.h"
#include "loaders/common/TextFile.h"
#include "loaders/common/Tokens.h"
#include "model/files/Path.h"

#include <QDir>
#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace proofsheet::yolo {
namespace {

constexpr qint64 largestConfig = 4 << 20;
constexpr int mostClasses = 100'000;

bool isYaml(const QString& file)
{
    return path::hasExtension(file, u"yaml") || path::hasExtension(file, u"yml");
}

bool isConfig(const Survey& survey, const QString& file)
{
    static const QRegularExpression classes(u"^[\\s{]*\"?(names|nc|classes)\"?\\s*[:=]"_s,
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression splits(u"^[\\s{]*\"?(train|val|valid|validation|test)\"?\\s*[:=]"_s,
                                           QRegularExpression::MultilineOption);
    const QString head = QString::fromUtf8(peekText(*survey.source, file, 256 << 10)).replace(u'\r', u'\n');
    return classes.match(head).hasMatch() && splits.match(head).hasMatch();
}

bool holdsLabels(const Survey& survey, const Survey::Folder& folder)
{
    const QStringList texts = folder.namesOfType(u"txt");
    const bool isNamedSo =
        folder.path.contains("/labels"_L1, Qt::CaseInsensitive) || texts.contains(u"classes.txt"_s);
    if (!isNamedSo && folder.images.isEmpty() && !survey.isSingleFile)
        return false;
    int tried = 0;
    for (const QString& name : texts) {
        const std::string head = peekText(*survey.source, path::join(folder.path, name)).toStdString();
        const LabelFile file = parseLabels(head, {});
        if (!file.labels.empty() && file.labels.front().box.width <= 2
            && file.labels.size() >= file.badRows.size())
            return true;
        if (++tried == 16)
            break;
    }
    return false;
}

QStringList textsIn(const YAML::Node& node)
{
    QStringList texts;
    if (node && node.IsScalar())
        texts.append(QString::fromStdString(node.Scalar()));
    for (size_t i = 0; node && node.IsSequence() && i < node.size(); ++i)
        texts.append(QString::fromStdString(node[i].Scalar()));
    return texts;
}

class ConfigReader {
public:
    ConfigReader(const ReadContext& context, const TextFile& text)
        : m_context(context), m_text(text), m_folder(path::parent(text.path))
    {
        m_config.file = SourceFile{text.path, text.stamp};
    }

    /// The `download` key can hold a script. It is never looked at.
    Result<Config> readYaml()
    try {
        const YAML::Node root =
            YAML::Load(QByteArray(m_text.utf8).replace("\r\n", "\n").replace('\r', '\n').toStdString());
        readNames(root["names"]);
        const int declared = root["nc"].as<int>(-1);
        if (declared > mostClasses)
            throw YAML::Exception(root["nc"].Mark(),
                                  phrase("more than %1 classes are declared", mostClasses).toStdString());
        if (m_config.names.isEmpty())
            std::generate_n(std::back_inserter(m_config.names), declared,
                            [this] { return QString::number(m_config.names.size()); });
        else if (declared >= 0 && declared != m_config.names.size())
            report("record-invalid",
                   phrase("nc is %1, but there are %2", declared, counted(m_config.names.size(), "name")));
        if (const QStringList shape = textsIn(root["kpt_shape"]); shape.size() == 2)
            m_config.pose = {size_t(std::clamp(shape[0].toInt(), 0, 10'000)),
                             size_t(std::clamp(shape[1].toInt(), 2, 3))};
        for (const QString& index : textsIn(root["flip_idx"]))
            m_config.mirroredKeypoints.push_back(index.toInt());
        if (const YAML::Node names = root["kpt_names"]; names && names.IsMap() && names.size() > 0)
            m_config.keypointNames = textsIn(names.begin()->second);

        const QString top = textsIn(root["path"]).value(0).replace(u'\\', u'/');
        for (const auto& entry : root) {
            const QString key = QString::fromStdString(entry.first.Scalar());
            const QStringList places = textsIn(entry.second);
            if (!standardSplit(key).isEmpty() || places.value(0) == u"images/"_s + key)
                addSplit(key, places, top);
        }
        return finish();
    } catch (const YAML::Exception& error) {
        return fail(phrase("line %1: the YAML is broken (%2)", error.mark.line + 1, error.msg.c_str()),
                    m_text.path);
    }

    Result<Config> readDarknet()
    {
        for (const std::string_view line : splitLines(m_text.view())) {
            const QString key = toText(line).section(u'=', 0, 0).trimmed();
            const QString value = toText(line).section(u'=', 1).trimmed();
            if (key == "names"_L1)
                m_config.names =
                    readClassList(m_context.source(), resolveLoosely(m_context.source(), m_folder, value))
                        .value_or(QStringList());
            else if (!standardSplit(key).isEmpty())
                addSplit(key, {value}, {});
        }
        return finish();
    }

private:
    void report(std::string_view check, const QString& message)
    {
        m_config.findings.push_back({check, message, noRow, noRow, m_text.path});
    }

    void readNames(const YAML::Node& names)
    {
        if (!names || !names.IsMap()) {
            m_config.names = names && names.IsSequence() ? textsIn(names) : QStringList();
            return;
        }
        for (const auto& entry : names) {
            const int number = std::clamp(entry.first.as<int>(), 0, mostClasses);
            while (m_config.names.size() <= number)
                m_config.names.append(QString::number(m_config.names.size()));
            m_config.names[number] = QString::fromStdString(entry.second.Scalar());
        }
    }

    /// What lies beside the file comes first: its `path` is often another machine's, or another copy's.
    QString resolve(QString written, const QString& top) const
    {
        const Source& source = m_context.source();
        written.replace(u'\\', u'/');
        const auto exists = [&](const QString& place) {
            return source.stat(place) || source.isFolder(labelFolderFor(place));
        };
        const QString plain = written.startsWith("../"_L1) ? written.mid(3) : written;
        for (const QString& place :
             {path::join(m_folder, plain), path::join(path::join(m_folder, top), written),
              path::join(m_folder, written), path::join(path::join(path::parent(m_folder), top), written)}) {
            if (exists(QDir::cleanPath(place)))
                return QDir::cleanPath(place);
        }
        return resolveLoosely(source, m_folder, path::join(top, written));
    }

    void addSplit(const QString& label, const QStringList& written, const QString& top)
    {
        Config::Split split{label};
        for (const QString& place : written) {
            if (const QString found = place.isEmpty() ? QString() : resolve(place, top); !found.isEmpty())
                split.places.append(found);
            else if (!place.isEmpty())
                report("list-incomplete",
                       phrase("the %1 split is at \"%2\", which was not found", label, place));
        }
        if (!split.places.isEmpty())
            m_config.splits.push_back(std::move(split));
    }

    Result<Config> finish()
    {
        if (m_config.splits.empty())
            return fail(m_config.findings.empty() ? u"it names no images"_s
                                                  : m_config.findings.back().message,
                        m_text.path);
        std::ranges::stable_sort(m_config.splits, splitPrecedes, &Config::Split::label);
        return std::move(m_config);
    }

    const ReadContext& m_context;
    const TextFile& m_text;
    QString m_folder;
    Config m_config;
};

} // namespace

QString resolveLoosely(const Source& source, const QString& base, const QString& written)
{
    QString rest = QDir::cleanPath(QString(written).replace(u'\\', u'/'));
    for (; !rest.isEmpty(); rest = rest.contains(u'/') ? rest.section(u'/', 1) : QString()) {
        if (QString place = QDir::cleanPath(base + u'/' + rest);
            !rest.startsWith(".."_L1) && source.stat(place))
            return place;
    }
    return written.startsWith(u'/') && source.stat(written) ? written : QString();
}

QStringList classNamesIn(const Survey& survey, const QString& folder)
{
    for (const QString& name : survey.listing(folder).files) {
        if (name.compare(u"classes.txt", Qt::CaseInsensitive) == 0 || path::hasExtension(name, u"names")
            || path::hasExtension(name, u"labels"))
            return readClassList(*survey.source, path::join(folder, name)).value_or(QStringList());
    }
    return {};
}

Detection detect(const Survey& survey)
{
    Detection detection;
    for (const Survey::Folder& folder : survey.folders) {
        QStringList files =
            folder.filesOfType(u"yaml") + folder.filesOfType(u"yml") + folder.filesOfType(u"data");
        files.sort();
        for (const QString& file : std::as_const(files)) {
            if (isConfig(survey, file))
                detection.readings.push_back({folder.path, {file}});
        }
    }
    if (!detection.readings.empty())
        return detection;
    QStringList folders;
    for (const Survey::Folder& folder : survey.folders) {
        if (holdsLabels(survey, folder))
            folders.append(folder.path);
    }
    return {readingsByFamily(survey, folders)};
}

Result<Config> readConfig(const ReadContext& context)
{
    const QString& first = context.reading.paths.first();
    if (isYaml(first) || path::hasExtension(first, u"data")) {
        if (context.source().stat(first).value_or(FileStamp{}).size > largestConfig)
            return fail(u"the file is larger than the limit of 4 MiB"_s, first, Error::Code::TooLarge);
        return readText(context.source(), first).and_then([&](const TextFile& text) {
            ConfigReader reader(context, text);
            return isYaml(first) ? reader.readYaml() : reader.readDarknet();
        });
    }
    Config config;
    for (const QString& place : context.reading.paths) {
        const QString folder = context.survey.isSingleFile ? path::parent(place) : place;
        config.splits.push_back({placementOf(context.survey, folder).split, {folder}});
        for (const QString& near : {folder, path::parent(folder), context.reading.root})
            config.names = config.names.isEmpty() && path::isInside(near, context.reading.root)
                               ? classNamesIn(context.survey, near)
                               : config.names;
    }
    return config;
}

} // namespace proofsheet::yolo
