"""Stretches of a page: widgets with the views that they drive."""
