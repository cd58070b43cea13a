"""Predictions for new rows, among the known values."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.text import _, ngettext, sentences
from core.wording import listing, number, percent, quoted

from ..charts import style
from ..charts.style import INK, TEST, TRAIN, VALID, axis, bars, label_axis
from ..charts.thresholds import threshold_text
from ..live import Chart, Trace, View

if TYPE_CHECKING:
    from core.prediction.predictor import Predictions
    from core.selection.verdict import Verdict

BINS = 30
HEADROOM = 1.15  # above the tallest bar, where one row's prediction is drawn


def view(verdict: Verdict, found: Predictions, coverage: float) -> View:
    if not verdict.task.classify:
        return _numbers(verdict, found, coverage)
    if verdict.threshold is None:
        return _classes(verdict, found)
    return _two_classes(verdict, found, verdict.threshold)


def _numbers(verdict: Verdict, found: Predictions, coverage: float) -> View:
    task, predicted, (low, high) = verdict.task, found.predicted, found.bounds(coverage)
    values = {"target": quoted(task.target), "coverage": percent(coverage)}
    if len(predicted) == 1:
        said = _(
            "The predicted {target} is {value}, with a {coverage} interval from {low} to {high}.",
            value=number(predicted[0]),
            low=number(low[0]),
            high=number(high[0]),
            **values,
        )
        edges = _edges(style.typical(task.y, by=0), low, high)
        known = _shares(task.y, edges)
        top = HEADROOM * known.max()
        interval = _("{coverage} interval", coverage=percent(coverage))
        traces = [
            _bars(_("Known values"), known, edges, TRAIN),
            style.line(interval, [low[0], high[0]], [top, top], TEST, width=4),
            *_pin(_("Prediction"), predicted[0], top),
        ]
    else:
        said = _(
            "For the {count:,} new rows, the predicted {target} runs from {low} to {high}. Their "
            "{coverage} intervals are typically {width} wide.",
            count=len(predicted),
            low=number(predicted.min()),
            high=number(predicted.max()),
            width=number(float(np.median(high - low))),
            **values,
        )
        edges = _edges(style.typical(task.y, by=0), style.typical(predicted, by=0))
        traces = [
            _bars(_("Known values"), _shares(task.y, edges), edges, TRAIN),
            _outline(_("Predictions"), predicted, edges),
        ]
    note: str = _(
        "About {coverage} of rows like the training rows fall inside their own interval.",
        coverage=percent(coverage),
    )
    every = np.concatenate([task.y, predicted])
    if every.min() < edges[0] or every.max() > edges[-1]:
        note = sentences(note, _("Wild values are counted in the outermost bars."))
    return View(said, [_histogram(traces, task.target, edges, note)])


def _two_classes(verdict: Verdict, found: Predictions, threshold: float) -> View:
    labels, probability = verdict.task.labels, found.predicted[1]
    calls = verdict.called(found.predicted)
    values = {"label": quoted(labels[1]), "threshold": threshold_text(threshold)}
    scored = verdict.chosen.scored
    edges = _edges([0, min(threshold, 1)], scored.predicted[1], probability)
    known = [
        _shares(scored.predicted[1], edges, weights=scored.actual == label) for label in (0, 1)
    ]
    traces = [
        _bars(_("Known to be {label}", label=quoted(label)), shares, edges, colour)
        for label, shares, colour in zip(labels, known, (TRAIN, VALID), strict=True)
    ]
    top = HEADROOM * np.sum(known, axis=0).max()
    traces.append(style.guide(_("Threshold"), [threshold] * 2, [0, top], INK))
    if len(probability) == 1:
        said = _(
            "The probability of {label} is {probability}. At threshold {threshold}, the decision "
            "is {decision}.",
            probability=_beside_threshold(probability[0], threshold),
            decision=quoted(labels[calls[0]]),
            **values,
        )
        traces += _pin(_("This row"), probability[0], top)
    else:
        said = _(
            "At threshold {threshold}, the decision is {label} for {called:,} of the {rows:,} new "
            "rows ({share}).",
            called=int(calls.sum()),
            rows=len(calls),
            share=percent(float(calls.mean())),
            **values,
        )
        traces.append(_outline(_("New rows"), probability, edges))
    title = _("probability of {label}", label=quoted(labels[1]))
    note = _("Each known row stands at the probability that it got while it was unseen.")
    return View(said, [_histogram(traces, title, edges, note)])


def _classes(verdict: Verdict, found: Predictions) -> View:
    task, labels = verdict.task, verdict.task.labels
    calls = verdict.called(found.predicted)
    if len(calls) == 1:
        heights, name, up = found.predicted[:, 0], _("This row"), _("probability")
        label, probability = quoted(labels[calls[0]]), percent(heights[calls[0]])
        said = _(
            "The likeliest class is {label}, with a probability of {probability}.",
            label=label,
            probability=probability,
        )
    else:
        counts = np.bincount(calls, minlength=len(labels))
        heights, name, up = counts / len(calls), _("New rows"), _("share of rows")
        tally = [
            # Translators: how many rows are given one class.
            ngettext(
                "{count:,} as {label}", "{count:,} as {label}", counts[k], label=quoted(labels[k])
            )
            for k in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        ]
        said = _(
            "Of the {rows:,} new rows, it names {tally}.", rows=len(calls), tally=listing(tally)
        )
    usual = np.bincount(task.y, minlength=len(labels)) / len(task)
    traces = [
        bars(name, labels, heights, TEST),
        style.dots(_("Share of the known rows"), np.arange(len(labels)), usual, INK, size=11),
    ]
    axes = label_axis(task.target, labels), axis(up, tickformat="~%")
    return View(said, [Chart(_("Among the known rows"), traces, *axes)])


def _beside_threshold(probability: float, threshold: float) -> str:
    """With enough digits to show which side of the threshold it is on."""
    digits = 2
    while (float(f"{probability:.{digits - 1}e}") >= threshold) != (probability >= threshold):
        digits += 1
    return number(probability, digits)


def _edges(*values: ArrayLike) -> Floats:
    return np.linspace(*style.padded(*values, by=0), BINS + 1)


def _shares(values: Floats, edges: Floats, weights: np.ndarray | None = None) -> Floats:
    bins = np.clip(np.searchsorted(edges, values, side="right") - 1, 0, BINS - 1)
    return np.bincount(bins, weights, BINS) / len(values)


def _bars(name: str, shares: Floats, edges: Floats, colour: str) -> Trace:
    return bars(name, (edges[:-1] + edges[1:]) / 2, shares, style.tint(colour, 0.7))


def _outline(name: str, values: Floats, edges: Floats) -> Trace:
    return style.line(name, edges.repeat(2), np.r_[0, _shares(values, edges).repeat(2), 0], TEST)


def _pin(name: str, x: float, top: float) -> list[Trace]:
    return [
        style.line("", [x, x], [0, top], TEST, width=2),
        style.dots(name, [x], [top], TEST, size=14),
    ]


def _histogram(traces: list[Trace], title: str, edges: Floats, note: str) -> Chart:
    axes = axis(title, style.padded(edges, by=0.03)), axis(_("share of rows"), tickformat="~%")
    return Chart(_("Among the known rows"), traces, *axes, note)
