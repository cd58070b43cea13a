"""A sweep's advice in words, for each position of the slider."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.scoring.losses import METRICS
from core.text import _, sentences
from core.wording import number, quoted, setting

from . import phrases

if TYPE_CHECKING:
    from core.selection.tuning import Tuning

IN_TARGET_UNITS = ("rmse", "mae")
DIGITS = 3


def choice(tuning: Tuning, position: int) -> str:
    value = setting(tuning.advice.sweep.values[position])
    # Translators: a setting and its value, such as "degree = 3".
    return _("{name} = {value}", name=tuning.family.setting.label, value=value)


def sentence(tuning: Tuning, position: int) -> str:
    return sentences(_standing(tuning, position), _score(tuning, position), _advice(tuning))


def _standing(tuning: Tuning, position: int) -> str:
    here = choice(tuning, position)
    match tuning.advice.standing(position):
        case "good":
            return _("With {choice} the model is good enough.", choice=here)
        case "underfits":
            return _("With {choice} the model underfits: it is too simple.", choice=here)
        case "overfits":
            return _(
                "With {choice} the model overfits: it clings to the training rows.", choice=here
            )
        case "worse":
            return _("With {choice} the model does worse than it could.", choice=here)
        case "no_gain":
            return _("With {choice} the model gains nothing that you can rely on.", choice=here)


def _score(tuning: Tuning, position: int) -> str:
    advice, target = tuning.advice, quoted(tuning.task.target)
    error, metric = advice.valid[position], advice.sweep.metric
    if metric == "mse":
        return _(
            "On new rows it typically misses {target} by {error} (the root of its MSE), "
            "and the baseline by {baseline}.",
            target=target,
            error=number(error**0.5, DIGITS),
            baseline=number(advice.baseline**0.5, DIGITS),
        )
    values = {"error": number(error, DIGITS), "baseline": number(advice.baseline, DIGITS)}
    if metric in IN_TARGET_UNITS:
        return _(
            "On new rows it typically misses {target} by {error}, and the baseline by {baseline}.",
            target=target,
            **values,
        )
    return _(
        "On new rows its {metric} is {error}, and the baseline's is {baseline}.",
        metric=METRICS[metric].label,
        **values,
    )


def _advice(tuning: Tuning) -> str:
    advice, name = tuning.advice, tuning.family.setting.label
    if advice.advised is None:
        none = _("No value of {name} clearly beats the baseline, so none is advised.", name=name)
        better = _("The plain linear model does better.") if advice.loses_to_plain else ""
        return sentences(none, better)
    advised = choice(tuning, advice.advised)
    if advice.loses_to_plain:
        return _(
            "The simplest good choice here is {choice}, but the plain linear model does better.",
            choice=advised,
        )
    return _("Use {choice}, the simplest that is good enough.", choice=advised)


def scope(tuning: Tuning, table: str) -> str:
    """What was measured, and why another page may advise something else."""
    task, family, metric = tuning.task, tuning.family, tuning.advice.sweep.metric
    parts = [
        _(
            "Predicting {target} in {table}; errors are means over {folds}.",
            target=quoted(task.target),
            table=table,
            folds=phrases.folds(task),
        )
    ]
    if tuning.advice.hangs_on_one_fold:
        parts.append(_("At most values one fold has nearly all the error: look for a wild row."))
    if tuning.advice.still_falls:
        parts.append(_("The error is lowest at the slider's end, so it might fall further beyond."))
    if metric == "log_loss" and tuning.advice.has_wild_errors:
        parts.append(_("Log loss soars when a model is sure and wrong; error rate does not."))
    if family.has_degree and tuning.terms.degree > 1:
        parts.append(
            _(
                "The advice holds for degree {degree}. A penalty can tame a degree that would "
                "overfit without one, so other pages may advise a lower degree.",
                degree=tuning.terms.degree,
            )
        )
    if not METRICS[metric].is_solver_loss:
        parts.append(
            _(
                "The advice goes by {metric}; going by {loss} may give another value.",
                metric=METRICS[metric].label,
                loss=METRICS[task.loss].label,
            )
        )
    parts.append(
        _(
            "This page looks for the simplest good model of one kind. The Verdict page compares "
            "several kinds, so it may advise another."
        )
    )
    return sentences(*parts)


def asking(tuning: Tuning) -> str:
    return _(
        "Which value of {name} would you use to predict {target} on new rows? "
        "Drag the slider to your guess, then press Reveal.",
        name=tuning.family.setting.label,
        target=quoted(tuning.task.target),
    )


def reply(tuning: Tuning, position: int) -> str:
    """How a guess compares with the advice."""
    advice, guess = tuning.advice, choice(tuning, position)
    if advice.advised is None:
        return _("You guessed {guess}, but here no value clearly beats the baseline.", guess=guess)
    if position == advice.advised:
        return _("You guessed {guess}, which is exactly the advised value.", guess=guess)
    match advice.standing(position):
        case "good":
            verdict = _("You guessed {guess}: good enough, but so is a simpler one.", guess=guess)
        case "underfits":
            verdict = _("You guessed {guess}: too simple, so it underfits.", guess=guess)
        case "overfits":
            verdict = _("You guessed {guess}: too complex, so it overfits.", guess=guess)
        case _:
            verdict = _("You guessed {guess}: not good enough.", guess=guess)
    comparison = _(
        "Its validation {metric} is {error}, against {least} for the advised {advised}.",
        metric=METRICS[advice.sweep.metric].label,
        error=number(advice.valid[position]),
        least=number(advice.valid[advice.advised]),
        advised=choice(tuning, advice.advised),
    )
    return sentences(verdict, comparison)
