"""The sliders of the experiments. Where there are no options, the result supplies them."""

from core.experiments.drift import DRIFTS

from ..setting import Setting

DISTANCE = Setting("distance", float, 0.0)
FOLD = Setting("fold", int, 1)
SPLIT_SEED = Setting("split_seed", int, 42)
TRAINING_ROWS = Setting("size", int, 0)
BIAS_DEGREE = Setting("bias_degree", int, 1)
BIAS_ROWS = Setting("bias_rows", int, 20, options=(15, 20, 30, 50, 100, 200))
BIAS_NOISE = Setting("bias_noise", float, 0.4, options=[step / 10 for step in range(1, 11)])
DRIFT = Setting("drift", float, 0.2, options=DRIFTS.tolist())
STEP = Setting("step", int, 3)
RATE = Setting("rate", float, 0.1)
