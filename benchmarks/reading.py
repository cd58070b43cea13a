"""Time and memory of reading a 100 MB CSV, against plain pandas.read_csv. Needs Linux."""

import io
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from core.limits import MB, Limits
from core.reading import read_table

from .timing import Row, seconds

SIZE = 100 * MB
REPEATS = 3


def numeric(rng: np.random.Generator, n: int) -> dict[str, np.ndarray]:
    measures = {f"x{i}": rng.normal(50, 20, n).round(4) for i in range(10)}
    return measures | {f"count{i}": rng.integers(0, 10_000, n) for i in range(2)}


def mixed(rng: np.random.Generator, n: int) -> dict[str, np.ndarray]:
    days = np.datetime64("2015-01-01") + np.arange(3_000)
    return {
        "id": np.char.add("C-", rng.permutation(n).astype(str)),
        "time": np.datetime64("2020-01-01T00:00:00") + rng.integers(0, 10**8, n),
        "day": rng.choice(pd.DatetimeIndex(days).strftime("%d/%m/%Y"), n),
        "city": rng.choice(["Taipei", "Zürich", "São Paulo", "Oslo", "NA"], n),
        "plan": rng.choice(["monthly", "one year", "two years"], n),
        "income": np.ma.masked_less(rng.lognormal(10, 1, n).round(2), 5_000),
        "age": rng.integers(18, 90, n),
    } | {f"x{i}": rng.normal(50, 20, n).round(4) for i in range(4)}


def write(path: Path, columns: Callable[[np.random.Generator, int], dict], line_end: bytes) -> None:
    def text(n: int) -> bytes:
        sink = io.BytesIO()
        table = pa.table(columns(np.random.default_rng(0), n))
        csv.write_csv(table, sink, csv.WriteOptions(quoting_style="none"))
        return sink.getvalue().replace(b"\n", line_end)

    path.write_bytes(text(SIZE * 100_000 // len(text(100_000))))


def resident(field: str) -> int:
    status = Path("/proc/self/status").read_text()
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", status)[0])


def measure(path: Path) -> tuple[float, float, float]:
    """Give both readers' best times, and the peak memory above idle, the file's bytes included."""
    read_table(b"a,b\n1,x\n2,y\n", "warm-up.csv")
    idle = resident("VmRSS")
    data = path.read_bytes()
    read_table(data, path.name)
    peak = (resident("VmHWM") - idle) / len(data)
    jobs = (lambda: read_table(data, path.name), lambda: pd.read_csv(io.BytesIO(data)))
    ours, theirs = np.min([[seconds(job) for job in jobs] for _ in range(REPEATS)], axis=0)
    return ours, theirs, peak


def refuse(data: bytes) -> None:
    try:
        read_table(data, "large.csv")
    except ValueError:
        return
    raise RuntimeError("A file past the limits was read.")


def rows() -> Iterator[Row]:
    for columns, line_end in (numeric, b"\n"), (mixed, b"\n"), (mixed, b"\r\n"):
        # A new process for each file, because a process's peak memory only ever rises.
        with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            path = Path(folder, "table.csv")
            write(path, columns, line_end)
            ours, theirs, peak = pool.submit(measure, path).result()
        what = f"Reading a {SIZE // MB} MB {columns.__name__} CSV"
        what += " with Windows line ends" * (line_end != b"\n")
        yield f"{what}: time", f"{ours / theirs:.2f}x pandas ({ours:.2f} s)", "at most 2x"
        yield f"{what}: peak memory", f"{peak:.1f}x the file", "at most 5x"
    row = b"1," * 99 + b"1\n"
    too_many_cells = row * (Limits().file_bytes // len(row))
    taken = seconds(lambda: refuse(too_many_cells))
    yield "Refusing a 200 MB CSV with too many cells", f"{taken:.2f} s", "at most 2 s"
    ragged = b"\n".join(b",".join([b"1"] * width) for width in range(1, 2_001))
    taken = seconds(lambda: refuse(ragged))
    yield "Refusing 2,000 lines of 1 to 2,000 cells", f"{taken:.2f} s", "at most 1 s"
