"""Thresholds, the confusion matrix and their curves."""
