"""For each page, the functions that turn a task into a `View`. They run once, then are cached."""
