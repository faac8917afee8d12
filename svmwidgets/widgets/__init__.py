"""The notebook panels: the only layer that imports ipywidgets and anywidget."""
