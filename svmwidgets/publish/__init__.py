"""Panels outside a notebook: files, recorded and live pages, and the site."""
