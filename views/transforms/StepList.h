#pragma once

#include "model/items/Previewer.h"

#include <QWidget>

class QCheckBox;
class QListWidget;

namespace proofsheet {

class StepEditor;

/// The steps in order, to switch, move and remove, with the controls of the current one.
class StepList : public QWidget {
    Q_OBJECT

public:
    explicit StepList(Previewer& previewer);

    /// After the other steps of its kind: one for images goes before to_tensor.
    void add(const StepType& type);

private:
    void follow();
    void showCurrent();
    void edit(int current, const std::function<void(std::vector<Step>&)>& change);
    void moveStep(int from, int to);

    Previewer& m_previewer;
    QListWidget* m_list;
    QCheckBox* m_stops;
    StepEditor* m_editor;
};

} // namespace proofsheet
