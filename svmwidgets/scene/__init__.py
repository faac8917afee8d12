"""What a picture is made of. This layer knows no SVM and no renderer."""

from .model import (
    Axis,
    Caption,
    Cells,
    ColourScale,
    Image,
    Layer,
    Link,
    Path,
    Plot,
    Points,
    Range,
    Readout,
    Scene,
    Sight,
    Table,
    Text,
)

__all__ = [
    "Axis",
    "Caption",
    "Cells",
    "ColourScale",
    "Image",
    "Layer",
    "Link",
    "Path",
    "Plot",
    "Points",
    "Range",
    "Readout",
    "Scene",
    "Sight",
    "Table",
    "Text",
]
