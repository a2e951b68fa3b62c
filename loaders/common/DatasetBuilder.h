#pragma once

#include "loaders/common/ImageSearch.h"

#include <deque>

namespace proofsheet {

/// Puts a dataset together a sample at a time, each followed by its objects.
class DatasetBuilder {
public:
    explicit DatasetBuilder(const ReadContext& context) : dataset(context.emptyDataset()) {}

    Dataset dataset;
    AttributeCollector sampleAttributes;
    AttributeCollector objectAttributes;

    Row addFile(const QString& path, const FileStamp& stamp);
    /// No bit for an empty label, or past the most splits that a dataset can have.
    SplitSet split(const QString& label);
    qint32 category(std::string_view name);
    /// The samples that are added next have their images in the next folder.
    quint16 nextImageFolder() const { return quint16(m_imageFolders.size()); }
    void addImageFolder(ImageFolder folder) { m_imageFolders.push_back(std::move(folder)); }

    /// To the newest sample, whose row and file the object takes.
    Row addObject(ObjectTable::Record record);
    ObjectTable::Record& object(Row row) { return m_objects[row]; }
    Row objectCount() const { return Row(m_objects.size()); }

    /// Gives each sample its class, a place in `names` or missingCode.
    void setLabels(QStringList names, std::vector<qint32> codes);
    void report(std::string_view check, QString message, const QString& file, Row sample = noRow,
                Row object = noRow);

    /// Puts the categories from `first` on in order of name.
    void sortCategories(size_t first);
    Dataset finish();

private:
    /// A vector would copy them, and touch twice the memory, as it grows.
    std::deque<ObjectTable::Record> m_objects;
    std::map<std::string, qint32, std::less<>> m_categories;
    std::vector<ImageFolder> m_imageFolders;
};

} // namespace proofsheet
