"""Files for the benchmarks' users to upload."""

import numpy as np
import pandas as pd


def table(rows: int, columns: int, *, classes: int = 0, decimals: int = 4, seed: int = 0) -> bytes:
    """A CSV whose last column is the target. It follows two of the others, one along a curve."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns - 1))
    y = X[:, 0] + np.sin(2 * X[:, 1]) + random.normal(scale=0.5, size=rows)
    frame = pd.DataFrame(X).add_prefix("x")
    frame["target"] = pd.qcut(y, classes, [f"c{n}" for n in range(classes)]) if classes else y
    text: str = frame.round(decimals).to_csv(index=False)
    return text.encode()
