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


def csv_of(frame):
    return frame.to_csv(index=False).encode()


def table_of(frame):
    return read_table(csv_of(frame), "table.csv")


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


def churn(rows=600, seed=0):
    """About one customer in ten leaves, mostly new ones who pay by the month."""
    rng = np.random.default_rng(seed)
    tenure, contract = rng.integers(1, 61, rows), rng.choice(["monthly", "yearly"], rows)
    leaves = rng.logistic(size=rows) < -2 - tenure / 18 + 2 * (contract == "monthly")
    return pd.DataFrame(
        {
            "customer": [f"C-{seed}{row:05}" for row in range(rows)],
            "tenure": tenure,
            "contract": contract,
            "fee": rng.normal(50, 10, rows).round(2),
            "churn": np.where(leaves, "yes", "no"),
        }
    )


def houses(rows=400, seed=0):
    """The price is linear in the columns, and three times as noisy in the east."""
    rng = np.random.default_rng(seed)
    area = rng.uniform(40, 200, rows).round()
    district = rng.choice(["north", "south", "east"], rows, p=[0.45, 0.25, 0.3])
    days = rng.integers(0, 300, rows)
    noise = rng.normal(size=rows) * np.where(district == "east", 30, 10)
    return pd.DataFrame(
        {
            "id": np.arange(rows) + 1,
            "area": area,
            "district": district,
            "listed": (pd.Timestamp("2023-01-01") + pd.to_timedelta(days, "D")).strftime(
                "%d/%m/%Y"
            ),
            "doors": rng.integers(1, 5, rows),
            "price": (100 + 3 * area + 80 * (district == "south") + days / 5 + noise).round(1),
        }
    )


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
