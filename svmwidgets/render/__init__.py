"""Scenes as bytes for a browser, as matplotlib figures, and as web pages."""
