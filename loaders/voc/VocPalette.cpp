#include "loaders/voc/VocPalette.h"

#include "model/images/Decode.h"

namespace proofsheet::voc {

const QList<QRgb>& palette()
{
    static const QList<QRgb> colours = [] {
        QList<QRgb> list;
        for (int index = 0; index <= voidIndex; ++index) {
            // The index's bits are dealt to red, green and blue in turn, from their top bit down.
            std::array<int, 3> levels{};
            for (int bit = 0; bit < 8; ++bit)
                levels[bit % 3] |= (index >> bit & 1) << (7 - bit / 3);
            list.append(qRgb(levels[0], levels[1], levels[2]));
        }
        return list;
    }();
    return colours;
}

Result<std::map<int, Mask>> readMasks(const Source& source, const QString& path)
{
    return source.read(path).and_then(decodeLabelImage).map([](QImage picture) {
        if (picture.depth() < 8)
            picture.convertTo(QImage::Format_Indexed8);
        else if (picture.depth() > 8)
            picture = picture.convertToFormat(QImage::Format_RGB32)
                          .convertToFormat(QImage::Format_Indexed8, palette());
        return Mask::fromLabels(picture.size(), [bits = picture.constBits(), stride = picture.bytesPerLine()](
                                                    int x, int y) { return bits[y * stride + x]; });
    });
}

} // namespace proofsheet::voc
