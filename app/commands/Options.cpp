#include "app/commands/Options.h"

#include "loaders/Format.h"

namespace proofsheet {
namespace {

/// CLI11 would read "-1" as the largest number, and "010" as eight.
CLI::Option* addWhole(CLI::App& app, const char* name, quint64 least,
                      const std::function<void(quint64)>& take, const char* help)
{
    const auto parse = [=](const std::string& text) {
        bool isNumber = false;
        const quint64 number = toText(text).toULongLong(&isNumber);
        if (!isNumber || number < least)
            throw CLI::ValidationError(name, "it takes a whole number from " + std::to_string(least));
        take(number);
    };
    return app.add_option_function<std::string>(name, parse, help)->type_name("N");
}

CLI::Option* addShare(CLI::App& app, const char* name, std::optional<double>& into, const char* help)
{
    const auto parse = [name, &into](const std::string& text) {
        bool isNumber = false;
        into = toText(text).toDouble(&isNumber);
        if (!isNumber || *into != std::clamp(*into, 0.0, 1.0))
            throw CLI::ValidationError(name, "it takes a number from 0 to 1");
    };
    return app.add_option_function<std::string>(name, parse, help)->type_name("0..1");
}

void addOpeningOptions(CLI::App& app, OpenOptions& open)
{
    for (CLI::Option* option : {
             addChoice(
                 app, "--format", formatNames(), [&open](int place) { open.format = formatNames()[place]; },
                 "Read only this format"),
             addText(app, "--image-root", open.imageRoot, "DIR", u"Where the images are"_s),
             addWhole(
                 app, "--reading", 1,
                 [&open](quint64 place) { open.reading = int(std::min<quint64>(place, INT_MAX)); },
                 "Which of the rival readings that info lists"),
             addText(app, "--classes", open.classes, "FILE|voc", u"Fix the classes and their order"_s),
             app.add_flag("--with-background", open.withBackground, "Number the classes from 1"),
             addChoice(
                 app, "--voc-origin", {u"0"_s, u"1"_s}, [&open](int origin) { open.vocOrigin = origin; },
                 "The number of a VOC image's first pixel"),
             addChoice(app, "--celeba-images", {u"auto"_s, u"aligned"_s, u"wild"_s}, open.celebaImages,
                       "Which of CelebA's image sets"),
             app.add_flag("--switch-exif", open.switchesExifFrame,
                          "Annotations are in the other frame of images with an EXIF orientation"),
             addText(app, "--id-column", open.idColumn, "NAME", u"A table's column of ids"_s),
             addText(app, "--label-column", open.labelColumn, "NAME", u"A table's column of labels"_s),
         })
        option->group("Opening");
}

void addSelectingOptions(CLI::App& app, Request& request)
{
    Filter& filter = request.filter;
    const auto sort = [&filter](const std::string& text) {
        const QString field = toText(text);
        const bool hasSuffix = field.endsWith(":desc"_L1) || field.endsWith(":asc"_L1);
        filter.descending = filter.descending || field.startsWith(u'-') || field.endsWith(":desc"_L1);
        filter.sortField =
            (hasSuffix ? field.section(u':', 0, -2) : field).mid(field.startsWith(u'-') ? 1 : 0);
    };
    for (CLI::Option* option : {
             addTexts(app, "--split", request.splits, "NAME,...", u"Only these splits"_s, true),
             addText(app, "--where", filter.query, "QUERY",
                     u"Only what matches, as in 'class = dog and area < 900'"_s),
             app.add_option_function<std::string>("--sort", sort, "Order by a field")
                 ->type_name("FIELD[:desc]"),
             addWhole(
                 app, "--shuffle", 0, [&filter](quint64 seed) { filter.shuffleSeed = seed; },
                 "Order at random, by this seed")
                 ->type_name("SEED"),
             addWhole(
                 app, "--limit", 0, [&filter](quint64 count) { filter.limit = count; },
                 "Only the first N samples"),
         })
        option->group("Selecting");
}

} // namespace

CLI::Option* addText(CLI::App& app, const char* name, QString& into, const char* shownAs, const QString& help)
{
    return app
        .add_option_function<std::string>(
            name, [&into](const std::string& text) { into = toText(text); }, help.toStdString())
        ->type_name(shownAs);
}

CLI::Option* addTexts(CLI::App& app, const char* name, QStringList& into, const char* shownAs,
                      const QString& help, bool isCommaList)
{
    const auto take = [&into, isCommaList](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            for (const QString& item : isCommaList ? toText(text).split(u',') : QStringList{toText(text)})
                into.append(isCommaList ? item.trimmed() : item);
        }
        return true;
    };
    return app.add_option(name, take, help.toStdString())->type_name(shownAs)->take_all();
}

CLI::Option* addChoice(CLI::App& app, const char* name, const QStringList& choices,
                       const std::function<void(int)>& choose, const char* help)
{
    const auto parse = [=](const std::string& text) {
        const qsizetype place = choices.indexOf(toText(text).toLower());
        if (place < 0)
            throw CLI::ValidationError(
                name, phrase("there is no \"%1\"; choose from %2", text, choices.join(u", ")).toStdString());
        choose(int(place));
    };
    return app.add_option_function<std::string>(name, parse, help)
        ->type_name(choices.join(u'|').toStdString());
}

void addSharedOptions(CLI::App& app, Request& request)
{
    addSelectingOptions(app, request);
    addOpeningOptions(app, request.open);
    for (CLI::Option* option : {
             addText(app, "--predictions", request.predictions, "FILE",
                     u"COCO results, or a folder of YOLO predictions"_s),
             addShare(app, "--min-score", request.leastScore, "Hide predictions below this score"),
             addShare(app, "--match-iou", request.matchOverlap,
                      "The IoU at which a prediction matches (0.5)"),
             addText(app, "--transform", request.transform, "T",
                     u"Steps such as 'resize(256), center_crop(224)', or a saved pipeline"_s),
             addWhole(
                 app, "--seed", 0, [&request](quint64 seed) { request.seed = seed; },
                 "For random steps and new splits (0)"),
         })
        option->group("Predictions and transforms");
}

} // namespace proofsheet
