#pragma once

#include <QWidget>

namespace proofsheet {

/// A titled card whose marks can be pointed at, stepped through and chosen. It saves itself as a PNG.
class Chart : public QWidget {
    Q_OBJECT

public:
    struct Mark {
        /// For the tooltip and for screen readers.
        QString description;
        /// Empty for a mark that leads nowhere.
        QString query;
    };

    Chart(QString title, QString subtitle);

    const QString& title() const { return m_title; }
    /// Whether it needs the whole width of a board.
    virtual bool isWide() const { return false; }
    virtual int markCount() const = 0;
    virtual Mark mark(int place) const = 0;
    virtual QRectF markRect(int place) const = 0;

    int heightForWidth(int width) const override;
    /// At twice the screen's size.
    QImage toImage();

signals:
    void chosen(const QString& query);
    void saveRequested(const QImage& image, const QString& name);
    void heightChanged();

protected:
    static constexpr int padding = 14;

    QRectF plot() const;
    virtual int plotHeight(int width) const = 0;
    virtual void paintPlot(QPainter& painter, const QRect& exposed) const = 0;
    /// How far Down moves among the marks.
    virtual int marksPerRow() const { return 1; }
    virtual void choose(int place);

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent*) override { setCurrent(-1); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    int headerHeight() const;
    int markAt(QPointF position) const;
    void setCurrent(int place);

    QString m_title;
    QString m_subtitle;
    int m_current = -1;
};

} // namespace proofsheet
