"""Support vector regression beside kernel ridge regression."""
