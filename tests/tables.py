"""Small tables with a known shape, and the tasks on them."""

from pathlib import Path

import numpy as np
import pandas as pd

from core import read_table
from core.tables.columns import Choice
from core.tables.splits import Split
from core.tables.task import make_task

DATA = Path(__file__).parents[1] / "data"
HOSTILE = [
    "![x](http://127.0.0.1:9/image.png)",
    "<img src=/markup.png> $a$ %{x}",
    "=1+1",
    '"""); import sys; sys.exit(3) # \\',
    "`tick` </script> :red[é]",
    "fold",
]


def table_of(frame):
    return read_table(frame.to_csv(index=False).encode(), "table.csv")


def task_of(frame, *, classify=False, positive=(), **split):
    """The last column is the target, and all others but the split's are features."""
    table = table_of(frame)
    *features, target = table.frame
    features = tuple(name for name in features if name != split.get("column"))
    choice = Choice(target, features, classify, positive)
    return make_task(table, choice, Split(**split))


def linear(rows=200, seed=0, noise=1.0):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(2, rows))
    return pd.DataFrame({"a": a, "b": b, "y": 2 * a - b + noise * rng.normal(size=rows)})


def classes(rows=200, seed=0, share=0.5):
    frame = linear(rows, seed, noise=2)
    return frame.assign(y=np.where(frame["y"] > frame["y"].quantile(1 - share), "yes", "no"))


def skewed():
    """A line fits well, and powers of `a` go wild on its largest rows."""
    rng = np.random.default_rng(8)
    a, b = rng.lognormal(9, 1, 400), rng.normal(200, 14, 400)
    return pd.DataFrame({"a": a, "b": b, "y": 9 * a**0.5 + 5 * b + rng.normal(0, 100, 400)})


def hostile(target, rows=120):
    """Gaps, rare categories, a date, and names and labels that want to be markup or code."""
    rng = np.random.default_rng(1)
    a, b = rng.normal(size=(2, rows))
    kind = rng.choice(
        ["=cmd()", "@home", "'quoted", "plain", "None", "x<y"],
        rows,
        p=[0.3, 0.3, 0.2, 0.15, 0.03, 0.02],
    )
    y = a + a * b + (kind == "@home") + rng.normal(size=rows) / 2
    day = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.permutation(rows), "D")
    labels = {"two": ["-low", HOSTILE[0]], "three": ["-low", "=mid", HOSTILE[1]]}.get(target)
    y = pd.qcut(y, len(labels), labels) if labels else y
    frame = pd.DataFrame(
        dict(zip(HOSTILE, [a, b, kind, day, rng.normal(size=rows), y], strict=True))
    )
    frame.iloc[::9, 0], frame.iloc[::13, 2] = np.nan, None
    return frame
