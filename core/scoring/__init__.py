"""How good predictions are: metrics, thresholds and intervals."""
