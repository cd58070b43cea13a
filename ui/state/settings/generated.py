"""The size and the noise of a generated example."""

from ..setting import Setting

ROWS = Setting("rows", int, 200, options=(20, 30, 50, 100, 200, 500, 1_000, 2_000, 5_000))
NOISE = Setting("noise", float, 0.3, options=[step / 20 for step in range(21)])
