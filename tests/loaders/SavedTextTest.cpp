#include "model/files/ArchiveSource.h"
#include "model/files/Path.h"
#include "tests/support/generator/Samples.h"
#include "tests/support/harness/Datasets.h"

#include <QStringEncoder>

namespace proofsheet::test {

/// Every format, as editors and archivers save it, gives what the clean copy gives.
class SavedTextTest : public Suite {
    Q_OBJECT

    QString cleanCopy(const QString& format)
    {
        if (format == "celeba"_L1) {
            generator::writeCelebaSample(at("clean"), 6, generator::Faults::None);
        } else {
            generator::writeCocoSample(at("source"), 6, generator::Faults::None);
            must(Loaded(at("source")).exportTo(at("clean"), {.format = format}));
            QFile::remove(at("clean/proofsheet-export.json"));
        }
        return at("clean");
    }

    static void addFormats()
    {
        QTest::addColumn<QString>("format");
        for (const char* format :
             {"coco", "voc", "celeba", "widerface", "yolo", "labelme", "csv", "imagefolder"})
            QTest::newRow(format) << format;
    }

private slots:
    void textVariants_data() { addFormats(); }

    void textVariants()
    {
        QFETCH(QString, format);
        const QString expected = Loaded(cleanCopy(format)).everything();
        const QMap<QString, std::function<QByteArray(QByteArray)>> variants{
            {u"mark and CRLF"_s,
             [](QByteArray text) { return text.replace("\n", "\r\n").prepend("\xef\xbb\xbf"); }},
            {u"blank lines, no final newline"_s,
             [](QByteArray text) { return text.replace("\n", "\n\n").trimmed(); }},
            {u"UTF-16"_s,
             [](const QByteArray& text) {
                 return QStringEncoder(QStringEncoder::Utf16LE,
                                       QStringEncoder::Flag::WriteBom)(QString::fromUtf8(text))
                     .
                     operator QByteArray();
             }},
            {u"UPPER-case extensions [ü]"_s, [](const QByteArray& text) { return text; }}};
        for (const auto& [name, change] : variants.asKeyValueRange()) {
            for (const QString& file : filesBelow(at("clean"))) {
                const QByteArray content = contentOf(at(u"clean/"_s + file));
                const QString extension = file.section(u'.', -1);
                const bool shouts = name.startsWith(u"UPPER") && !path::isImage(file);
                put(name + u'/' + file.chopped(extension.size()) + (shouts ? extension.toUpper() : extension),
                    path::isImage(file) ? content : change(content));
            }
            QCOMPARE(name + Loaded(at(name)).everything(), name + expected);
        }
    }

    void zipArchives_data() { addFormats(); }

    void zipArchives()
    {
        QFETCH(QString, format);
        const Loaded clean(cleanCopy(format));
        zipFolder(at("clean"), at("flat/set.zip"));
        zipFolder(at("clean"), at("wrapped.zip"), u"set-main/"_s);
        for (const char* path : {"flat", "flat/set.zip", "wrapped.zip"}) {
            const Loaded zipped(at(path));
            QCOMPARE(zipped.everything(), clean.everything());
            QCOMPARE(zipped.scene(1).pixels, clean.scene(1).pixels);
        }
    }

    void imageArchivesBesideTheirLists()
    {
        for (const auto& [format, images] :
             {std::pair(u"celeba"_s, u"Img/img_align_celeba"_s), {u"coco"_s, u"val"_s}}) {
            const QString folder = cleanCopy(format) + u'/' + images;
            const Loaded clean(at("clean"));
            zipFolder(folder, folder + u".zip"_s, path::fileName(folder).toString() + u"/"_s);
            QDir(folder).removeRecursively();
            QCOMPARE(Loaded(at("clean")).names("has_image"), clean.names(""));
            QDir(at("clean")).removeRecursively();
        }
    }

    void aDamagedEntryOfAnArchiveIsNamed()
    {
        put(u"set/a.xml"_s, "<annotation><size><width>9</width><height>9</height></size>"
                                + QByteArray(999, ' ') + "</annotation>");
        zipFolder(at("set"), at("sound.zip"));
        QCOMPARE(Loaded(at("sound.zip"))->samples.size(), 1U);
        // The checksum, in the entry's header and in the table of contents.
        QByteArray archive = contentOf(at("sound.zip"));
        const QByteArray checksum = archive.mid(14, 4);
        put(u"damaged.zip"_s, archive.replace(checksum, "oops"));
        const auto read = ArchiveSource().read(at("damaged.zip/a.xml"));
        QVERIFY(!read);
        VERIFY_HAS(read.error().text(), "a.xml: the archive is damaged");
    }

    /// Small files are read in another way than large ones, and sizes at the end of a block in a third.
    void filesOfAnySizeAreReadWholeAndTheirChangesNoticed()
    {
        const QByteArray start = "<annotation><size><width>9</width><height>9</height></size>";
        const QByteArray end = "<object><name>cat</name></object></annotation>";
        const std::array sizes{200, 511, 512, 513, 4096, 16'383, 16'384, 16'385, 40'000};
        const auto write = [&](int size, const QByteArray& name) {
            put(phrase("set/%1.xml", QString::number(size)),
                start.leftJustified(size - end.size()) + QByteArray(end).replace("cat", name));
        };
        for (const int size : sizes)
            write(size, "cat");
        for (const int size : sizes) {
            const Loaded set(at("set"));
            QCOMPARE(set->objects.size(), Row(sizes.size()));
            QVERIFY(set->confirmUnchanged());
            // Past the grain of the file system's clock.
            QTest::qSleep(20);
            write(size, "dog");
            const Result<> same = set->confirmUnchanged();
            QVERIFY(!same);
            VERIFY_HAS(same.error().text(), phrase("/%1.xml: the file has changed", QString::number(size)));
        }
    }

    void aHalfDownloadedArchiveSaysSo()
    {
        zipFolder(cleanCopy(u"coco"_s), at("whole.zip"));
        VERIFY_HAS(errorOf(tryOpen(put("half.zip", contentOf(at("whole.zip")).left(30'000)))), "cut off");
    }
};

REGISTER_SUITE(SavedTextTest)

} // namespace proofsheet::test

#include "SavedTextTest.moc"
