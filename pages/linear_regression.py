"""EX_01_1, EX_01_2: move a line by hand, then let least squares place it."""

import numpy as np
import pandas as pd
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart
from classroom.drawings.shapes import straight
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import matrix, number, signed
from models.classical import linear_regression as model
from models.data import sources
from models.worksheets.linear_regression import worksheet

TABLE_ROWS = 100


def best_line(lesson: frame.Lesson) -> tuple[Data, model.LeastSquares]:
    choices = [sources.OIL, sources.DIABETES]
    data = lesson.table(
        "regression", choices, features=1, max_rows=1_000_000, resets=["line", "at"]
    )
    return data, lesson.run(model.least_squares, x=data.X[:, 0], y=data.y)


def equation(line: model.Line, data: Data) -> str:
    return f"{data.target} = {number(line.b0)} {signed(line.b1)} × {data.features[0]}"


def across(line: model.Line, data: Data, colour: int | str, **style: object) -> marks.Mark:
    return straight(data.bounds[:2], line.b0, line.b1, colour, **style)


def by_hand(lesson: frame.Lesson) -> None:
    data, best = best_line(lesson)
    left, right, bottom, top = data.bounds
    x0, x1 = left + 0.12 * (right - left), right - 0.12 * (right - left)
    start = [[x0, 0.55 * bottom + 0.45 * top], [x1, 0.45 * bottom + 0.55 * top]]
    handles = lesson.handles("line", start, colour=1, vertical=True, residuals_of=data.xy)
    handles.xy[:] = np.column_stack([[x0, x1], handles.xy[:, 1].clip(bottom, top)])
    slope = (handles.xy[1, 1] - handles.xy[0, 1]) / (x1 - x0)
    yours = lesson.run(
        model.score_line, x=data.X[:, 0], y=data.y, b0=handles.xy[0, 1] - slope * x0, b1=slope
    )
    reveal = lesson.toggle("best", _("Draw the best line"))

    if lesson.tab == "try":
        layers = [marks.points(data.xy)]
        layers += [across(best, data, 2, dashed=True, name=_("Best line"))] * reveal
        lesson.show(
            data.chart(
                layers,
                handles=handles,
                title=_("Drag the two rings. MSE = {mse}", mse=number(yours.mse, 4)),
            ),
            bowl(data, best, yours),
            about=_("The data, your line and its squared residuals, beside a map of the error"),
            height=340,
        )
        for name, line in ((_("Your line"), yours), (_("Best line"), best)):
            lesson.figures({name: equation(line, data), "MSE": number(line.mse, 4)})
        if yours.mse <= 1.05 * best.mse:
            lesson.teach(
                _("Within 5% of the best! A formula gets there in one go: see “Least squares”.")
            )
    elif lesson.tab == "understand":
        x, y = data.xy[0]
        y_hat = yours.b0 + yours.b1 * x
        lesson.understand(
            b0=yours.b0, b1=signed(yours.b1), x=x, y=y, y_hat=y_hat, residual=y - y_hat,
            n=len(data.y), mse=yours.mse,
        )  # fmt: skip


def bowl(data: Data, best: model.LeastSquares, yours: model.Line) -> Chart:
    height = yours.b0 + yours.b1 * best.x_mean
    spread = np.sqrt(best.Sxx / len(data.y))
    reach = 1.25 * max(data.y.std(), abs(height - best.y_mean), spread * abs(yours.b1 - best.b1))
    bounds = (
        best.b1 - reach / spread,
        best.b1 + reach / spread,
        best.y_mean - reach,
        best.y_mean + reach,
    )
    slopes, heights = marks.grid(bounds, 40).T
    lines = np.column_stack([heights - slopes * best.x_mean, slopes])
    cost = model.line_errors(data.X[:, 0], data.y, lines)
    layers = [
        marks.heat(cost, bounds),
        marks.contours(cost, bounds, np.linspace(cost.min(), cost.max(), 10)[1:]),
        marks.points([best.b1, best.y_mean], 2, "star", name=_("Best line")),
        marks.points([yours.b1, height], 1, size=8, name=_("Your line")),
    ]
    return Chart(
        layers, _("slope"), _("height in the middle"), title=_("MSE of every line"), bounds=bounds
    )


def least_squares(lesson: frame.Lesson) -> None:
    data, best = best_line(lesson)
    x, y = data.xy.T
    left, right, bottom = data.bounds[:3]
    asked = lesson.handles(
        "at", [[30.0 if data.source == "oil" else np.quantile(x, 0.8), 0.0]], colour=1
    )
    at = float(np.clip(asked.xy[0, 0], left, right))
    asked.xy[0] = at, best.b0 + best.b1 * at

    if lesson.tab == "try":
        some = data.xy[:: 1 + len(x) // 500]
        layers = [
            marks.segments(
                some,
                np.column_stack([some[:, 0], best.b0 + best.b1 * some[:, 0]]),
                name=_("residual"),
            ),
            marks.points(data.xy),
            across(best, data, 2, name=_("Best line")),
            marks.points([best.x_mean, best.y_mean], "ink", "cross", 7, _("the two means")),
            marks.line(
                [[at, bottom], asked.xy[0], [left, asked.xy[0, 1]]], 1, dashed=True, width=1.5
            ),
        ]
        chart = data.chart(layers, handles=asked, title=_("Drag the ring to predict"))
        lesson.show(chart, about=_("The least-squares line and its residuals"), height=340)
        lesson.figures(
            {_("Best line"): equation(best, data), f"ŷ({number(at, 4)})": number(asked.xy[0, 1], 4)}
        )
        lesson.figures({"MSE": number(best.mse, 4), "r": f"{best.r:.4f}", "R²": f"{best.r**2:.4f}"})
        dx, dy = x - best.x_mean, y - best.y_mean
        columns = {
            "x": x,
            "y": y,
            "x − x̄": dx,
            "y − ȳ": dy,
            "(x − x̄)(y − ȳ)": dx * dy,
            "(x − x̄)²": dx**2,
        }
        with st.expander(_("The deviation table (up to {rows} rows)", rows=TABLE_ROWS)):
            st.dataframe(pd.DataFrame(columns).head(TABLE_ROWS).map(number), hide_index=True)
    elif lesson.tab == "understand":
        lesson.understand(**vars(best), r2=best.r**2)


def normal_equation(lesson: frame.Lesson) -> None:
    data, best = best_line(lesson)
    solved = lesson.run(model.normal_equation, x=data.X[:, 0], y=data.y)
    XtX, Xty, beta = (matrix(values) for values in (solved.XtX, solved.Xty, solved.beta))
    if lesson.tab == "try":
        line = model.Line(solved.beta[0], solved.beta[1], best.mse)
        layers = [marks.points(data.xy), across(line, data, 2, name=_("Best line"))]
        lesson.show(
            data.chart(layers), about=_("The least-squares line and its residuals"), height=240
        )
        with st.container(
            horizontal=True, horizontal_alignment="center", vertical_alignment="center"
        ):
            st.latex(
                rf"\underbrace{{{XtX}}}_{{X^\top X}} \beta = \underbrace{{{Xty}}}_{{X^\top y}}",
                width="content",
            )
            st.latex(rf"\Rightarrow \beta = {beta}", width="content")
    elif lesson.tab == "understand":
        lesson.understand(XtX=XtX, Xty=Xty, beta=beta)


frame.show(
    "linear-regression",
    _("When petrol costs more, do people ride the MRT further? Find the line that says so best."),
    {
        "by-hand": (_("Move a line"), by_hand),
        "least-squares": (_("Least squares"), least_squares),
        "normal-equation": (_("Normal equation"), normal_equation),
    },
    worksheet,
)
