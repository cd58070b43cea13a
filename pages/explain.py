"""What the chosen model leans on, how its predictions move, and where it fails."""

from functools import partial

import numpy as np
import streamlit as st

from ui import router
from core.explanation.dependence import dependence
from core.explanation.failures import failures, worst_rows
from core.explanation.importance import importance
from core.explanation.unseen import unseen_folds
from core.explanation.weights import is_linear, own_weights
from core.text import _
from ui.state.settings.prediction import EXPLAINED_COLUMN
from ui.views import explanation
from ui.views import own_weights as weights
from ui.widgets import choices, controls, formulas, messages, models, rows, verdicts
from ui.widgets.component import show

router.ensure()
now = choices.pick_study().resplit(valid_share=0)
found = verdicts.in_use(now, models.own_models(now).values())
task, model, scored = found.task, found.chosen.model, found.chosen.scored
cost = now.fitting(model)
unseen = now.keep(("unseen", model), partial(unseen_folds, task, model, found.folds), cost)
ranking = now.keep(("importance", model), partial(importance, unseen), cost)

with st.columns(3)[0]:
    help = _("The most important come first.")
    column = controls.select(_("Column"), EXPLAINED_COLUMN, ranking.columns, help=help)
curve = now.keep(("dependence", model, column), partial(dependence, unseen, column), cost)
show(explanation.view(unseen, ranking, curve))
messages.info(explanation.caveats(ranking))

messages.heading(_("Where it fails"))
show(explanation.failures(failures(found, column), task), key="failures")
messages.markdown(_("The rows that it got most wrong while they were unseen:"))
worst = worst_rows(found)
actual, predicted = scored.actual[worst], scored.predicted[..., worst]
first: dict[str, np.ndarray] = {_("actual"): actual, _("predicted"): predicted}
if task.classify:
    labels = np.array(task.labels, dtype=object)
    first = {_("actual"): labels[actual], _("predicted"): labels[found.called(predicted)]}
    first[_("probability of the actual class")] = predicted[actual, np.arange(len(worst))]
rows.listed(now.rows.table, task.positions[scored.rows[worst]], first, identifiers=now.identifiers)

if is_linear(model):
    messages.heading(_("Its weights"))
    fitted = own_weights(task, verdicts.predictor(now, found).path)
    show(weights.view(fitted, task.target), key="weights")

with formulas.expander():
    messages.markdown(
        _(
            "The model is fitted again in the verdict's folds, and studied on the rows that each "
            "fold holds out. **Permutation importance** shuffles one column among those rows, and "
            "measures how much the error rises. **Partial dependence** gives every row the same "
            "value in one column, and averages the predictions."
        )
    )
    messages.markdown(
        _(
            "Both can make rows that could not exist, such as a tiny house with ten rooms. Only a "
            "linear model has weights to read: choose one on the Verdict page to see them."
        )
    )
