#pragma once

#include "model/checks/CheckSettings.h"
#include "model/dataset/Snapshot.h"

namespace proofsheet {

enum class Severity { Info, Warning, Error };

QString severityName(Severity severity);

/// What one check works with while it runs.
class CheckRun {
public:
    CheckRun(const Snapshot& on, std::string_view check, double limit, const std::vector<bool>& misread)
        : snapshot(on),
          dataset(*on.dataset),
          objects(dataset.objects),
          samples(dataset.samples),
          threshold(limit),
          m_check(check),
          m_misreadFolders(misread)
    {}

    const Snapshot& snapshot;
    const Dataset& dataset;
    const ObjectTable& objects;
    const SampleTable& samples;
    const double threshold;

    /// Thread-safe.
    void report(Finding finding);
    void reportSample(Row sample, QString message, double weight = 0);
    void reportObject(Row object, QString message, double weight = 0);

    const QString& className(Row object) const
    {
        return dataset.categories[snapshot.object(object).category()].name;
    }
    QSize imageSizeOf(Row object) const { return samples.imageSize[objects.sample[object]]; }
    /// False without a box, and where box-convention already explains all that is wrong with it.
    bool hasTrustedBox(Row object) const
    {
        return objects.has(object, ObjectTable::HasBox)
               && !m_misreadFolders[samples.imageFolder[objects.sample[object]]];
    }

    std::vector<Finding> takeFindings() { return std::move(m_findings); }

private:
    std::string_view m_check;
    const std::vector<bool>& m_misreadFolders;
    std::mutex m_mutex;
    std::vector<Finding> m_findings;
};

struct Check {
    /// What has to be there before it can run.
    enum Stage { Annotations, Pixels, Predictions };

    struct Threshold {
        double value = 0;
        double most = 0;
        /// Null for a check without a threshold.
        const char* meaning = nullptr;
    };

    std::string_view id;
    Severity severity;
    const char* title;
    /// What it does downstream, in one sentence.
    const char* consequence;
    /// Either or neither may be set: readers and shapes report some findings themselves.
    void (*run)(CheckRun&) = nullptr;
    void (*runOnShape)(CheckRun&, Row object, const Shape&) = nullptr;
    Threshold threshold;
    Stage stage = Annotations;

    /// Such a finding says nothing against any one of the images that have the class.
    bool isAboutWholeClass() const { return id.starts_with("class-") && id != "class-similar"; }
};

/// The one list that the panel, `check`, the `finding` field and the manual derive from. Worst first.
const std::vector<Check>& checks();
const Check* findCheck(std::string_view id);
QStringList checkIds();

std::vector<Check> structureChecks();
std::vector<Check> classChecks();
std::vector<Check> boxChecks();
std::vector<Check> shapeChecks();
std::vector<Check> splitChecks();
std::vector<Check> pixelChecks();
std::vector<Check> labelChecks();

} // namespace proofsheet
