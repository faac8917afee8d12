"""The panels: each is the generic panel with one study."""

import os
from pathlib import Path

from ..session.registry import panel_name
from ..session.session import Session
from ..session.storage import from_text
from .panel import Panel
from .threads import one_blas_thread


def from_json(text: str | os.PathLike[str]) -> Panel:
    """The panel that `to_json` saved, from its text or from a `pathlib.Path` to it."""
    if isinstance(text, os.PathLike):
        text = Path(text).expanduser().read_text(encoding="utf-8-sig")
    study, arrangement = from_text(text)
    kind: type[Panel] = globals()[panel_name(study)]
    with one_blas_thread():
        return kind._of(Session(study, arrangement))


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
