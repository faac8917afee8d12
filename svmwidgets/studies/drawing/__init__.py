"""Plots and layers that several studies draw."""
