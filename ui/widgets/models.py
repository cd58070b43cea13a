"""The model sliders: their ranges, their defaults, and the models that they now describe."""

from core import wording
from core.families import FAMILIES, Family, FamilyModel, Model, Terms, least_squares
from core.families.linear import plain_model
from core.scoring.losses import METRICS, metric_names
from core.selection.advice import Advice, advise
from core.selection.budget import PAGE_SECONDS, Allowance, Ceiling, allowance, page_fits, top_degree
from core.selection.opening import OPENING_SECONDS, flexible_degree, opening_degree
from core.selection.tuning import needs_stand_in
from core.tables.splits import STAND_IN_FOLDS
from core.tables.task import Task
from core.text import _, sentences

from ..host import memory
from ..state import cache, costs, session
from ..state.setting import Position
from ..state.settings import models as settings
from ..state.study import Study
from . import controls, messages, verdicts

DEGREE_HELP = least_squares.FAMILY.setting.help
TOP_DEGREE = {"number": 15, "class": 10}


def with_page_folds(now: Study, family: Family) -> Study:
    """The study as the family's page runs it."""
    if needs_stand_in(now.task, family):
        return now.resplit(leave_one_out=False, folds=STAND_IN_FOLDS)
    return now


def _ceiling(now: Study, family: Family, seconds: float = PAGE_SECONDS) -> Ceiling:
    """Of the degree slider that stands beside the family's own."""
    task = now.task
    wanted = Terms(TOP_DEGREE[task.kind], now.standardize)
    values = family.setting.for_task(task).grid
    return top_degree(
        task, family, wanted, memory.limits(), fits=page_fits(task), values=values, seconds=seconds
    )


def allowed(now: Study, family: Family, terms: Terms) -> Allowance:
    return now.get(allowance, family, terms, memory.limits(), cost=cache.negligible)


def highest_degree(now: Study) -> int:
    """Where the slider of least squares ends."""
    return int(allowed(now, least_squares.FAMILY, Terms()).values[-1])


def slider(now: Study, family: Family) -> Position[float]:
    """The family's live slider, as far as it can go on this table."""
    own, reach = family.setting, allowed(now, family, terms(now, family))
    draw = controls.stepped if own.scale == "log" else controls.slider
    stored, steps = settings.complexity(family), settings.steps(own, reach.values)
    position = draw(own.label, stored, steps, default=reach.start, help=own.help)
    if reach.reason:
        messages.note(reach.reason)
    return position


def degree_slider(now: Study, family: Family) -> None:
    top, start = _ceiling(now, family), terms(now, family).degree
    degrees = range(1, top.degree + 1)
    controls.slider(_("Degree"), settings.degree(family), degrees, default=start, help=DEGREE_HELP)
    if top.reason:
        messages.note(sentences(_("The degree stops at {degree}.", degree=top.degree), top.reason))


def terms(now: Study, family: Family) -> Terms:
    if not family.has_degree:
        return Terms(standardize=now.standardize)
    stored, degrees = settings.degree(family), range(1, _ceiling(now, family).degree + 1)
    is_set = stored.is_chosen() or stored.key in session.current().presets
    start = None if is_set else _opening_degree(now, family)
    return Terms(stored.nearest(degrees, start).value, now.standardize)


def _opening_degree(now: Study, family: Family) -> int:
    quick = Terms(_ceiling(now, family, OPENING_SECONDS).degree, now.standardize)

    def advice_at(degree: int) -> Advice:
        return advice(now, family, Terms(degree, now.standardize), now.task.loss)

    return opening_degree(flexible_degree(now.task, quick), advice_at)


def advice(now: Study, family: Family, terms: Terms, metric: str) -> Advice:
    reach = allowed(now, family, terms)
    swept_by = now.task.loss if METRICS[metric].is_solver_loss else metric
    found = now.resplit(valid_share=0).keep(  # it rests on the folds alone
        (advise, family, reach, terms, swept_by),
        lambda: advise(reach.sampled(now.task), family, reach.values, terms, swept_by),
        lambda: costs.sweeping(reach.sampled(now.task), family, reach.values, terms),
    )
    return found.by(metric)


def metric(task: Task) -> str:
    names = {name: METRICS[name].label for name in metric_names(for_classes=task.classify)}
    if task.classify:
        help = _("Log loss punishes confident mistakes; error rate counts mistakes alone.")
        return controls.select(_("Error"), settings.CLASS_METRIC, names, help=help)
    help = _("MSE averages the squared errors, RMSE is its root, and MAE averages their sizes.")
    return controls.select(_("Error"), settings.METRIC, names, help=help)


def tuned(now: Study, family: Family) -> FamilyModel:
    """What the sliders on the family's page now say."""
    return FamilyModel(family, _value(now, family), terms(with_page_folds(now, family), family))


def _value(now: Study, family: Family) -> float:
    setting = family.setting.for_task(now.task)
    values = allowed(now, family, Terms()).values if setting.is_degree else setting.grid
    return settings.complexity(family).nearest(values, setting.start).value


def own_models(now: Study) -> dict[str, FamilyModel]:
    """By family name, the models of the pages whose sliders the user has moved."""
    return {family.name: tuned(now, family) for family in _pages(now.task) if _was_moved(family)}


def _was_moved(family: Family) -> bool:
    moved_degree = family.has_degree and settings.degree(family).is_chosen()
    return moved_degree or settings.complexity(family).is_chosen()


def _pages(task: Task) -> list[Family]:
    return [family for family in FAMILIES.values() if family.lesson and task.kind in family.tasks]


def pick(now: Study) -> Model:
    """The model for a page that measures and does not tune."""
    plain = plain_model(now.task, standardize=now.standardize)
    names = {settings.PLAIN: _("Plain linear: {model}", model=plain.label)}
    for family in _pages(now.task):
        names[family.name] = _(
            "Your slider: {family}, {name} {value}",
            family=family.label,
            name=family.setting.label,
            value=wording.setting(_value(now, family)),
        )
    names[settings.VERDICT] = _("The verdict's chosen model")
    help = _("The model to measure: the plain linear one, one from a Tune page, or the verdict's.")
    picked = controls.select(_("Model"), settings.MODEL, names, help=help)
    if picked == settings.PLAIN:
        return plain
    if picked == settings.VERDICT:
        return verdicts.current(now, own_models(now).values()).chosen.model
    model = tuned(now, FAMILIES[picked])
    if model.family.has_degree:
        messages.note(_("At degree {degree}, as on its page.", degree=model.terms.degree))
    return model
