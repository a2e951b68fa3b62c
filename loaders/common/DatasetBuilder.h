#pragma once

#include "loaders/common/ImageSearch.h"

namespace proofsheet {

/// Puts a dataset together a sample at a time, each followed by its objects.
class DatasetBuilder {
public:
    explicit DatasetBuilder(const ReadContext& context) : dataset(context.emptyDataset()) {}

    Dataset dataset;
    AttributeCollector sampleAttributes;
    AttributeCollector objectAttributes;

    /// Makes room for so many more samples with a file each.
    void expectFiles(size_t count);
    Row addFile(QString path, const FileStamp& stamp);
    /// No bit for an empty label, or past the most splits that a dataset can have.
    SplitSet split(const QString& label);
    qint32 category(std::string_view name);
    /// The samples that are added next have their images in the next folder.
    quint16 nextImageFolder() const { return quint16(m_imageFolders.size()); }
    void addImageFolder(ImageFolder folder) { m_imageFolders.push_back(std::move(folder)); }

    /// To the newest sample, whose row and file the object takes.
    Row addObject(ObjectTable::Record record);
    Row objectCount() const { return dataset.objects.size(); }

    /// Gives each sample its class, a place in `names` or missingCode.
    void setLabels(QStringList names, std::vector<qint32> codes);
    void report(std::string_view check, QString message, const QString& file, Row sample = noRow,
                Row object = noRow);

    /// Puts the categories from `first` on in order of name.
    void sortCategories(size_t first);
    Dataset finish();

private:
    Dictionary m_categoryNames;
    std::vector<qint32> m_categoryOfName;
    std::vector<ImageFolder> m_imageFolders;
};

} // namespace proofsheet
