"""The terms of art, in a sentence each. A table's heading that uses one explains it on hover."""

import re

TERMS = {
    "Baseline": "A guess that ignores the features. A model has to beat it to be worth anything.",
    "Spread": "The standard deviation of the folds' scores. It is not a confidence interval.",
    "Advised": "The simplest model whose error is within one standard error of the lowest.",
    "Boosted trees": "A model that can follow any shape, as a yardstick for the linear ones.",
    "MSE": "Mean squared error: large misses count far more than small ones. Lower is better.",
    "RMSE": "The square root of the MSE, in the target's own units. Lower is better.",
    "MAE": "Mean absolute error: the size of the average miss. Lower is better.",
    "R²": "1 for perfect predictions, 0 for the mean of these rows, and below 0 for worse.",
    "log loss": "Minus the log of the probability given to the true class. Lower is better.",
    "error rate": "The share of rows whose likeliest class is the wrong one.",
    "Accuracy": "The share of rows that get the right class.",
    "Precision": "Of the rows called positive, the share that are.",
    "Recall": "Of the positive rows, the share that are found.",
    "Specificity": "Of the negative rows, the share that are called negative.",
    r"F(\d[\d.]*|∞)": "Precision and recall in one score. The higher the number after F, the "
    "more recall counts.",
    "AUC": "The chance that a positive row scores above a negative one. Guessing gives 0.5.",
    "Brier score": "The MSE of the probabilities. Lower is better.",
    "Bias²": "The squared distance of the average fit from the truth.",
    "Variance": "How much the fit changes from one sample to the next.",
    "Noise": "The error that no model can remove.",
}


def meaning(heading: str) -> str:
    found = (text for term, text in TERMS.items() if re.search(rf"\b{term}(?!\w)", heading))
    return next(found, "")
