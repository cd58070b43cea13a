"""Fits AutoGluon to train.csv in a folder, and prints its answers for test.csv with its CPU time.

It runs in an environment of its own, since AutoGluon needs an older pandas than Foldwise does.
Five bagged folds, blended, on one core of this process so that all its CPU time counts.
"""

import json
import sys
import time
from pathlib import Path

import pandas as pd
from autogluon.tabular import TabularPredictor

MOST_SECONDS = 30
MODELS = ("GBM", "CAT", "RF", "XT", "LR")


def main(folder: Path, target: str, kind: str) -> None:
    train = pd.read_csv(folder / "train.csv", dtype={target: float if kind == "number" else str})
    test = pd.read_csv(folder / "test.csv")
    problem, metric = "regression", "root_mean_squared_error"
    if kind == "class":
        problem = "binary" if train[target].nunique() == 2 else "multiclass"
        metric = "log_loss"
    start = time.process_time()
    predictor = TabularPredictor(
        target, problem_type=problem, eval_metric=metric, path=str(folder / "fit"), verbosity=0
    ).fit(
        train,
        hyperparameters={model: {} for model in MODELS},
        num_bag_folds=5,
        num_cpus=1,
        time_limit=MOST_SECONDS,
        ag_args_ensemble={"fold_fitting_strategy": "sequential_local"},
    )
    seconds = time.process_time() - start
    if kind == "number":
        answers = predictor.predict(test)
    else:
        answers = predictor.predict_proba(test).sort_index(axis=1)
    print(json.dumps({"answers": answers.to_numpy().tolist(), "seconds": seconds}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
