#include "loaders/roidb/Pickle.h"
#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {
namespace {

QByteArray pickledText(const QByteArray& text)
{
    return "\x8c" + QByteArray(1, char(text.size())) + text;
}

/// As NumPy 2 writes an array of floats under protocol 5.
QByteArray pickledFloats(const std::vector<float>& values)
{
    const QByteArray bytes(reinterpret_cast<const char*>(values.data()),
                           qsizetype(values.size() * sizeof(float)));
    const QByteArray type = pickledText("numpy") + pickledText("dtype") + "\x93" + pickledText("f4")
                            + "\x89\x88\x87R(K\x03" + pickledText("<") + "NNNNNNtb";
    return pickledText("numpy._core.numeric") + pickledText("_frombuffer") + "\x93(\x96"
           + QByteArray(1, char(bytes.size())) + QByteArray(7, 0) + bytes + type + "K"
           + QByteArray(1, char(values.size())) + "\x85" + pickledText("C") + "tR";
}

QString pickleError(const QByteArray& bytes)
{
    return errorOf(pickle::Document::parse({bytes.constData(), size_t(bytes.size())}));
}

} // namespace

class RoidbTest : public Suite {
    Q_OBJECT

private slots:
    void readsTextAndBinaryProtocols()
    {
        put("old/val.roidb", "((l(dS'im_file'\nS'a.jpg'\nsS'w'\nI100\nsS'h'\nI80\nsS'gt_bbox'\n(l(lF1.0\naF2."
                             "0\naF31.0\naF42.0\naasS'gt_class'\n(lI2\nasa(dS'cat'\nI1\nsS'dog'\nI2\nst.");
        put("new/val.roidb",
            QByteArray("\x80\x05]}(" + pickledText("im_file") + pickledText("a.jpg") + pickledText("gt_bbox")
                       + pickledFloats({1, 2, 31, 42}) + pickledText("gt_class") + pickledFloats({2}) + "ua}("
                       + pickledText("cat") + "K\x01" + pickledText("dog") + "K\x02u\x86."));
        for (const char* folder : {"old", "new"}) {
            COMPARE_TEXT(Loaded(at(folder)).outline(), "a.jpg val: dog 1,2,30,40");
            QCOMPARE(Loaded(at(folder))->firstClassNumber, 1);
        }
    }

    void refusesOtherGlobalsByName()
    {
        put("a.roidb", phrase("cos\nsystem\n(S'touch %1'\ntR.", at("ran")).toUtf8());
        VERIFY_HAS(errorOf(tryOpen(at())), "os.system");
        QVERIFY(!QFile::exists(at("ran")));
        VERIFY_HAS(pickleError("\x80\x04" + pickledText("builtins") + pickledText("eval") + "\x93."),
                   "builtins.eval");
    }

    void refusesWhatIsCutOffOrWithoutBounds()
    {
        VERIFY_HAS(pickleError("(lI1\na"), "cut off");
        VERIFY_HAS(pickleError("\x80\x04\x8e" + QByteArray(7, '\xff') + "\x7f"), "cut off");
        VERIFY_HAS(pickleError(QByteArray(100'000, '(')), "deep");
    }
};

REGISTER_SUITE(RoidbTest)

} // namespace proofsheet::test

#include "RoidbTest.moc"
