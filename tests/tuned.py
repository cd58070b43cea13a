"""A family's page as data, without the app."""

from core.families import FAMILIES, Terms
from core.selection.advice import advise
from core.selection.tuning import tune
from ui.views.tuning import pictures


def advice_for(task, name, degree=1, metric=""):
    family = FAMILIES[name]
    values = family.setting.for_task(task).grid
    return advise(task, family, values, Terms(degree), metric or task.loss)


def page_for(task, name, degree=1, metric=""):
    """The advice, and the pictures of it."""
    advice = advice_for(task, name, degree, metric)
    return advice, pictures(tune(task, FAMILIES[name], Terms(degree), advice), "table.csv")


def panel(view, title):
    return next(panel for panel in view.panels if panel.title == title)


def trace(chart, name):
    return next(trace for trace in chart.traces if trace.get("name") == name)


def names(chart):
    return [trace["name"] for trace in chart.traces if "name" in trace]
