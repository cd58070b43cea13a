"""Charts, as plotly's plain dictionaries: they are many times quicker to build than Figures."""
