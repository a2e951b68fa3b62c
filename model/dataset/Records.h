#pragma once

#include "model/base/Progress.h"
#include "model/base/Result.h"
#include "model/dataset/Row.h"
#include "model/files/Source.h"
#include "model/geometry/Shape.h"

#include <functional>

namespace proofsheet {

struct Dataset;

struct SampleShapes {
    /// One for each of the sample's objects.
    std::vector<Shape> objects;
    std::vector<Region> regions;
    /// What is wrong with the sample's files as a whole.
    std::vector<ShapeFault> faults;
};

/// A format's way back to the source records, for what the columns do not hold. Thread-safe.
class Records {
public:
    /// Called from several threads. The object is noRow for a shape that holds only the sample's faults.
    using ShapeVisitor = std::function<void(Row sample, Row object, const Shape&)>;

    Records() = default;
    virtual ~Records() = default;
    Q_DISABLE_COPY_MOVE(Records)

    virtual Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const = 0;
    /// Every shape, in whichever order is fastest. One that is spread over two files comes in two parts.
    virtual Result<> visitShapes(const Dataset& dataset, Progress& progress, const ShapeVisitor& visit) const;

    virtual bool embedsImage(Row /*sample*/) const { return false; }
    virtual Result<FilePtr> embeddedImage(const Dataset&, Row /*sample*/) const
    {
        return fail(u"no embedded image"_s);
    }
};

} // namespace proofsheet
