"""Scenes as bytes for a browser, and as matplotlib figures."""
