#pragma once

#include "loaders/Format.h"

namespace proofsheet::csv {

/// Which columns of the source were read as what; -1 for none. A table has no shapes to read.
class CsvRecords final : public Records {
public:
    qsizetype idColumn = -1;
    qsizetype nameColumn = -1;
    qsizetype labelColumn = -1;
    qsizetype splitColumn = -1;

    Result<SampleShapes> shapes(const Dataset&, Row) const override { return {}; }
    Result<> visitShapes(const Dataset&, Progress&, const ShapeVisitor&) const override { return {}; }
};

Detection detect(const Survey& survey);
Result<Dataset> read(const ReadContext& context);
Result<> write(ExportJob& job);

} // namespace proofsheet::csv
