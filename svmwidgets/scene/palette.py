"""Colour roles. Each colour has a middle lightness, so that it reads on white and on black."""

COLOURS = {
    "negative": "#2b83d6",
    "positive": "#e87b10",
    "accent": "#9560e0",  # kernels, selections, and whatever belongs to no class
    "contrast": "#12a187",  # the counterpart of accent, and all that is well
    "alert": "#e0405a",
    "class2": "#12a187",
    "class3": "#cc6aa8",
    "class4": "#b0a010",
    "class5": "#7a68e8",
    "class6": "#a86a48",
    "class7": "#30b4d0",
    "class8": "#e0405a",
    "class9": "#858c94",
}
# A picture of the user's is the same in every theme, or a photograph would turn into a negative.
GREYS = {"black": "#000000", "white": "#ffffff"}
# These follow the page's theme in a browser; the values are those of a printed figure.
THEMED = {"ink": "#1c1f24", "muted": "#69707a", "grid": "#d9dce1", "paper": "#ffffff"}

CLASS_COLOURS = ("negative", "positive", *(f"class{index}" for index in range(2, 10)))
CLASS_SHAPES = (
    "circle",
    "triangle",
    "square",
    "diamond",
    "wedge",
    "pentagon",
    "left",
    "right",
    "star",
    "hexagon",
)
CLASS_GLYPHS = "●▲■◆▼⬟◀▶★⬢"
