"""Choosing C and a kernel by cross-validation."""
