"""The panels: each is the generic panel with one study."""

from .panel import Panel


class ClassifierPanel(Panel):
    """A decision surface, its Gram matrix and its spectrum, linked and editable."""


class MarginPanel(Panel):
    """The linear machine: w, the margin, the slacks, and the primal against the dual."""


class LiftPanel(Panel):
    """Data lifted into more dimensions, where a straight cut separates it."""


class XORPanel(Panel):
    """The XOR problem, worked step by step."""


class KernelTrickPanel(Panel):
    """A kernel's closed form against the sum or integral that it stands for."""


class CostPanel(Panel):
    """The work of explicit polynomial features against that of the kernel."""


class GramPanel(Panel):
    """A kernel's profile around a point, and the matrix that it makes."""


class MercerPanel(Panel):
    """Spectra, witnesses and eigenfunctions: what a sample says of Mercer's condition."""


class SMOPanel(Panel):
    """The solver's own steps, to play, pause and scrub through."""


class NetworkPanel(Panel):
    """The machine as a network with one hidden unit for each support vector."""


class RegressionPanel(Panel):
    """Support vector regression beside kernel ridge regression."""


class TuningPanel(Panel):
    """Cross-validated accuracy over C and a kernel parameter."""
