"""Classifiers of any make, as panels take them, try them and draw them."""
