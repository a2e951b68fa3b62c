#include "loaders/csv/Csv.h"

namespace proofsheet {

extern const Format csvFormat{
    .name = "csv",
    .title = "Table",
    .looksFor = "a .csv or .tsv file with a header",
    .detect = csv::detect,
    .read = csv::read,
    .write = csv::write,
};

} // namespace proofsheet
