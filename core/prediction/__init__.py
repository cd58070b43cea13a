"""The chosen model at work on new rows."""
