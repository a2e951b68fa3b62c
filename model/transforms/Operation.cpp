#include "model/transforms/Operation.h"

namespace proofsheet::op {

QSize sizeAfter(const Operation& operation, QSize size)
{
    if (const auto* resize = std::get_if<Resize>(&operation))
        return resize->size;
    if (const auto* crop = std::get_if<Crop>(&operation))
        return crop->rect.size();
    if (const auto* warp = std::get_if<Warp>(&operation))
        return warp->size;
    return size;
}

QTransform transformOf(const Operation& operation, QSize size)
{
    if (const auto* resize = std::get_if<Resize>(&operation))
        return QTransform::fromScale(double(resize->size.width()) / size.width(),
                                     double(resize->size.height()) / size.height());
    if (const auto* crop = std::get_if<Crop>(&operation))
        return QTransform::fromTranslate(-crop->rect.x(), -crop->rect.y());
    if (const auto* flip = std::get_if<Flip>(&operation))
        return flip->direction == Qt::Horizontal ? QTransform(-1, 0, 0, 1, size.width(), 0)
                                                 : QTransform(1, 0, 0, -1, 0, size.height());
    if (const auto* warp = std::get_if<Warp>(&operation))
        return warp->transform;
    return {};
}

bool movesPixels(const Operation& operation)
{
    return std::holds_alternative<Resize>(operation) || std::holds_alternative<Crop>(operation)
           || std::holds_alternative<Flip>(operation) || std::holds_alternative<Warp>(operation);
}

} // namespace proofsheet::op
