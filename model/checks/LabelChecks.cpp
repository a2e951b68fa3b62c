#include "model/checks/Check.h"

#include "model/evaluation/Predictions.h"

namespace proofsheet {
namespace {

/// What a confident prediction says about the labels near it.
struct Dispute {
    enum Kind { MissingLabel, WrongClass, LooseBox };

    Kind kind;
    Row truth = noRow;
    double overlap = 0;
};

constexpr double sameObjectOverlap = 0.5;
constexpr double tightOverlap = 0.7;
constexpr double relatedOverlap = 0.3;

class Disputes {
public:
    Disputes(const CheckRun& run, Row sample)
        : m_truths(run.objects),
          m_predictions(*run.snapshot.predictions),
          m_predicted(m_predictions.dataset.objects),
          m_sample(sample),
          m_confident(run.threshold)
    {}

    /// For the predictions in order of falling score.
    std::optional<Dispute> judge(Row prediction)
    {
        const Box& box = m_predicted.box[prediction];
        Dispute own{Dispute::LooseBox};
        Dispute other{Dispute::WrongClass};
        for (const Row truth : m_truths.ofSample[m_sample]) {
            const bool isSameClass = m_truths.category[truth] == m_predicted.category[prediction];
            if (m_truths.has(truth, ObjectTable::Crowd)) {
                if (isSameClass && overlapArea(box, m_truths.box[truth]) >= sameObjectOverlap * box.area())
                    return std::nullopt;
                continue;
            }
            Dispute& nearest = isSameClass ? own : other;
            if (const double overlap = intersectionOverUnion(box, m_truths.box[truth]);
                overlap > nearest.overlap)
                nearest = {nearest.kind, truth, overlap};
        }
        if (own.overlap < sameObjectOverlap && other.overlap >= sameObjectOverlap)
            return isConfirmed(other.truth, sameObjectOverlap) ? std::nullopt : once(other);
        if (own.overlap >= relatedOverlap)
            return isConfirmed(own.truth, tightOverlap) ? std::nullopt : once(own);
        const bool isRepeat = std::ranges::any_of(m_unlabelled, [&](const Box& seen) {
            return intersectionOverUnion(box, seen) >= sameObjectOverlap;
        });
        m_unlabelled.push_back(box);
        return isRepeat || !box.isProper() ? std::nullopt : std::optional(Dispute{Dispute::MissingLabel});
    }

private:
    /// Whether the model also agrees with the label, in another confident prediction.
    bool isConfirmed(Row truth, double overlap) const
    {
        for (const Row row : m_predicted.ofSample[m_sample]) {
            if (m_predictions.scores[row] >= m_confident
                && m_predicted.category[row] == m_truths.category[truth]
                && intersectionOverUnion(m_predicted.box[row], m_truths.box[truth]) >= overlap)
                return true;
        }
        return false;
    }

    std::optional<Dispute> once(const Dispute& dispute)
    {
        if (std::ranges::count(m_disputed, dispute.truth) > 0)
            return std::nullopt;
        m_disputed.push_back(dispute.truth);
        return dispute;
    }

    const ObjectTable& m_truths;
    const Predictions& m_predictions;
    const ObjectTable& m_predicted;
    Row m_sample;
    double m_confident;
    std::vector<Row> m_disputed;
    std::vector<Box> m_unlabelled;
};

template <Dispute::Kind kind>
void findDisputes(CheckRun& run)
{
    const Predictions& predictions = *run.snapshot.predictions;
    for (const Row sample : rowsUpTo(run.samples.size())) {
        Disputes disputes(run, sample);

        for (const Row place : predictions.dataset.objects.ofSample[sample]) {
            const Row row = predictions.byScore[place];
            const double score = predictions.scores[row];
            if (score < run.threshold)
                break;
            const std::optional<Dispute> dispute = disputes.judge(row);
            if (!dispute || dispute->kind != kind)
                continue;
            const Row prediction = run.snapshot.truthCount() + row;
            const QString seen = phrase("the model sees \"%1\" (score %2)", run.className(prediction), score);
            if (kind == Dispute::MissingLabel) {
                run.reportObject(prediction, seen + " where nothing is labelled"_L1, score);
                continue;
            }
            const QString where =
                kind == Dispute::WrongClass
                    ? phrase(" where the label says \"%1\"", run.className(dispute->truth))
                    : phrase(" in a box that has an IoU of only %1 with the label's", dispute->overlap);
            run.report({.message = seen + where,
                        .sample = sample,
                        .object = dispute->truth,
                        .weight = score,
                        .moreObjects = {prediction}});
        }
    }
}

} // namespace

std::vector<Check> labelChecks()
{
    constexpr Check::Threshold confident{0.7, 1, "score of the prediction"};
    return {
        {"label-missing", Severity::Warning, "Probably unlabelled objects",
         "The model is punished for finding a real object.", findDisputes<Dispute::MissingLabel>, nullptr,
         confident, Check::Predictions},
        {"label-wrong-class", Severity::Warning, "Probably the wrong class",
         "The model is taught to confuse the two classes.", findDisputes<Dispute::WrongClass>, nullptr,
         confident, Check::Predictions},
        {"label-loose-box", Severity::Warning, "Probably a loose box",
         "The model learns imprecise boxes, and loses at strict IoU.", findDisputes<Dispute::LooseBox>,
         nullptr, confident, Check::Predictions},
    };
}

} // namespace proofsheet
