"""The yardstick: an ordinary Streamlit page that refits with scikit-learn on every rerun."""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

st.title("A plain page")
nba = pd.read_csv(Path(__file__).parents[1] / "data" / "nba.csv")
X, y = nba[["minutes per game"]].to_numpy(), nba["points per game"]
degree, degrees = st.slider("Degree", 1, 15, key="degree"), np.arange(1, 16)

model = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression()).fit(X, y)
scores = validation_curve(
    model,
    X,
    y,
    param_name="polynomialfeatures__degree",
    param_range=degrees,
    cv=KFold(5, shuffle=True, random_state=42),
    scoring="neg_mean_squared_error",
)
grid = np.linspace(X.min(), X.max(), 200)
fit = [
    go.Scatter(x=X[:, 0], y=y, mode="markers"),
    go.Scatter(x=grid, y=model.predict(grid[:, None])),
]
errors = [go.Scatter(x=degrees, y=-side.mean(axis=1)) for side in scores]
left, right = st.columns(2)
left.plotly_chart(go.Figure(fit))
right.plotly_chart(go.Figure(errors).add_vline(degree))
