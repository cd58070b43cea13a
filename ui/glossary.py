"""The terms of art, in a sentence each. A table's heading that uses one explains it on hover."""

from dataclasses import dataclass

from core.text import Message, _


@dataclass(frozen=True)
class Term:
    name: Message
    meaning: Message
    also: tuple[Message, ...] = ()  # headings that use the term in other words


TERMS = (
    Term(_("Training data"), _("The rows that a model learns from.")),
    Term(_("Validation data"), _("Rows held back from training, to compare models.")),
    Term(_("Test data"), _("Rows that are scored once, after every choice is made.")),
    Term(
        _("Cross-validation"),
        _("The rows are cut into folds, and each fold validates a fit to the others."),
    ),
    Term(_("Underfitting"), _("The model is too simple to follow the pattern.")),
    Term(_("Overfitting"), _("The model follows the training rows' noise, and fails on new rows.")),
    Term(_("Weight vector"), _("The numbers that a linear model learns: one for each term.")),
    Term(_("Hyperparameter"), _("A setting that you choose before fitting, such as the degree.")),
    Term(_("Regularisation"), _("A penalty on large weights, which holds overfitting back.")),
    Term(_("Standardising"), _("Scaling a feature to a mean of 0 and a standard deviation of 1.")),
    Term(_("Gradient descent"), _("Finding the weights by small steps down the loss's slope.")),
    Term(_("Learning rate"), _("How far each step of gradient descent goes. The chapter's α.")),
    Term(
        _("Baseline"),
        _("A guess that ignores the features. A model has to beat it to be worth anything."),
        (
            _("Baseline (the mean)"),
            _("Baseline (class shares)"),
            _("Baseline ({guess})"),
            _("Baseline (degree 0)"),
            _("Baseline (training mean) on validation rows"),
        ),
    ),
    Term(
        _("Spread"),
        _("The standard deviation of the folds' scores. It is not a confidence interval."),
        (_("Spread between folds"),),
    ),
    Term(
        _("Standard error"),
        _(
            "How much the mean of the folds could move by luck: their spread over the root of "
            "their number."
        ),
    ),
    Term(
        _("Advised"),
        _("The simplest model whose error is within one standard error of the lowest."),
        (_("Advised: {value}"),),
    ),
    Term(
        _("MSE"),
        _("Mean squared error: large misses count far more than small ones. Lower is better."),
    ),
    Term(_("RMSE"), _("The square root of the MSE, in the target's own units. Lower is better.")),
    Term(_("MAE"), _("Mean absolute error: the size of the average miss. Lower is better.")),
    Term(
        _("R²"),
        _("1 for perfect predictions, 0 for the mean of these rows, and below 0 for worse."),
    ),
    Term(
        _("log loss"),
        _("Minus the log of the probability given to the true class. Lower is better."),
    ),
    Term(_("error rate"), _("The share of rows whose likeliest class is the wrong one.")),
    Term(_("Confusion matrix"), _("The rows, counted by their actual and their predicted class.")),
    Term(_("True positive"), _("A positive row that is called positive.")),
    Term(_("False positive"), _("A negative row that is called positive: a false alarm.")),
    Term(_("False negative"), _("A positive row that is called negative: a miss.")),
    Term(_("True negative"), _("A negative row that is called negative.")),
    Term(_("Accuracy"), _("The share of rows that get the right class.")),
    Term(_("Precision"), _("Of the rows called positive, the share that are.")),
    Term(_("Recall"), _("Of the positive rows, the share that are found.")),
    Term(_("Specificity"), _("Of the negative rows, the share that are called negative.")),
    Term(
        _("F-score"),
        _(
            "Precision and recall in one score. The higher the number after F, the more recall "
            "counts."
        ),
        (_("F1"), _("F{beta}")),
    ),
    Term(
        _("AUC"),
        _("The chance that a positive row scores above a negative one. Guessing gives 0.5."),
    ),
    Term(_("Brier score"), _("The MSE of the probabilities. Lower is better.")),
    Term(_("Bias²"), _("The squared distance of the average fit from the truth.")),
    Term(_("Variance"), _("How much the fit changes from one sample to the next.")),
    Term(_("Noise"), _("The error that no model can remove.")),
)
BY_TEMPLATE = {name.template: term for term in TERMS for name in (term.name, *term.also)}


def term_in(heading: object) -> Term | None:
    """The term that a message is, or holds in a placeholder. A user's text is never one.

    >>> term_in(_("Validation {metric}", metric=_("MSE"))).name, term_in("MSE")
    ('MSE', None)
    """
    if not isinstance(heading, Message):
        return None
    if heading.template in BY_TEMPLATE:
        return BY_TEMPLATE[heading.template]
    for value in heading.values.values():
        if term := term_in(value):
            return term
    return None
