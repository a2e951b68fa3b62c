#include "views/findings/FindingsReport.h"

#include "model/base/Parallel.h"
#include "model/files/Path.h"
#include "model/images/Encode.h"
#include "views/overlay/Colours.h"
#include "views/overlay/Tile.h"

#include <QPainter>

namespace proofsheet {
namespace {

constexpr const char* reportStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1140px; margin: 2em auto; padding: 0 1em; color-scheme: light dark }
:root { color-scheme: light dark }
h2 { margin: 1.8em 0 0.2em; font-size: 1.15em } p { margin: 0.3em 0 0.8em }
a { color: inherit } td { padding: 0.15em 1em 0.15em 0 } small, code { opacity: 0.7 }
.severity { color: white; border-radius: 4px; padding: 0.1em 0.5em; font-size: 0.8rem; font-weight: 600 }
.cases { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 1em }
figure { margin: 0; overflow-wrap: anywhere; font-size: 0.88em } img { width: 100%; border-radius: 4px })";

QString escaped(const QString& text)
{
    return printable(text).toHtmlEscaped();
}

QString severityBadge(Severity severity)
{
    return phrase("<span class=severity style='background:%1'>%2</span>",
                  severityColour(severity).darker(115).name(), severityName(severity));
}

QString pictureOf(TileSubject subject, const Snapshot& snapshot)
{
    const TileLook look{{360, 270}, 1, OverlayStyle::of(snapshot, nullptr)};
    QImage picture(look.size, QImage::Format_RGB32);
    picture.fill(0x26282d);
    QPainter(&picture).drawImage(0, 0, renderTile(subject, look));
    return phrase("<img alt='' src='data:image/jpeg;base64,%1'>",
                  encodeJpeg(picture, 82).value_or("").toBase64().constData());
}

QString caseOf(const Finding& finding, const Snapshot& snapshot)
{
    QString pictures;
    if (finding.sample != noRow && snapshot.dataset->expectsImages) {
        pictures = pictureOf({finding.sample, finding.object}, snapshot);
        if (finding.object == noRow && !finding.moreSamples.empty()
            && finding.moreSamples.back() != finding.sample)
            pictures += pictureOf({finding.moreSamples.back()}, snapshot);
    }
    return phrase("<figure>%1<figcaption>%2<br><small>%3</small></figcaption></figure>\n", pictures,
                  escaped(finding.message), escaped(placeOf(finding, snapshot)));
}

} // namespace

QByteArray findingsReport(const Findings& findings, const Snapshot& snapshot)
{
    constexpr size_t mostCases = 8;
    QString contents;
    QString sections;
    for (const Findings::GroupPtr& group : findings.groups()) {
        const Check& check = *group->check;
        std::vector<QString> cases(std::min(mostCases, group->findings.size()));
        parallelFor(cases.size(),
                    [&](size_t place) { cases[place] = caseOf(group->findings[place], snapshot); });
        contents += phrase("<tr><td>%1<td><a href='#%2'>%3</a><td align=right>%4\n",
                           severityBadge(check.severity), check.id, check.title, group->findings.size());
        sections +=
            phrase("<h2 id='%1'>%2 %3 <code>%1</code></h2>\n<p>%4 <small>Showing %5 of %6.</small></p>\n<div "
                   "class=cases>\n%7</div>\n",
                   check.id, severityBadge(check.severity), check.title, check.consequence, cases.size(),
                   group->findings.size(), QStringList(cases.begin(), cases.end()).join(QString()));
    }
    const Dataset& dataset = *snapshot.dataset;
    return phrase("<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><meta name=viewport "
                  "content='width=device-width'>\n"
                  "<title>Findings in %1</title>\n<style>%2</style>\n<h1>Findings in %1</h1>\n<p>%3 and %4. "
                  "%5.</p>\n<table>\n%6</table>\n%7</html>\n",
                  escaped(path::fileName(dataset.openedPath).toString()), reportStyle,
                  counted(dataset.samples.size(), "sample"), counted(dataset.objects.size(), "object"),
                  findings.summary(), contents, sections)
        .toUtf8();
}

} // namespace proofsheet
