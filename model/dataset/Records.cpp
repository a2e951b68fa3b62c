#include "model/dataset/Records.h"

#include "model/base/Parallel.h"
#include "model/dataset/Dataset.h"

namespace proofsheet {

Result<> Records::visitShapes(const Dataset& dataset, Progress& progress, const ShapeVisitor& visit) const
{
    return parallelSteps(dataset.samples.size(), progress, u"Reading shapes"_s, [&](size_t index) {
        const auto sample = Row(index);
        return dataset.shapes(sample, dataset.samples.imageSize[sample]).map([&](const SampleShapes& read) {
            const RowRange objects = dataset.objects.ofSample[sample];
            for (const Row object : objects)
                visit(sample, object, read.objects[object - objects.first]);
            if (!read.faults.empty())
                visit(sample, noRow, Shape{.faults = read.faults});
        });
    });
}

} // namespace proofsheet
