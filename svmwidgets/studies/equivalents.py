"""The scikit-learn code that fits the same model as a panel."""

import math

from ..kernels import Gaussian, Kernel, Linear, Polynomial, Sigmoid
from .base.cloud import Stage

# Without it, LIBSVM runs for ever on inseparable or unscaled data.
STEP_LIMIT = "max_iter=2_000_000"


def kernel_arguments(kernel: Kernel) -> str | None:
    """scikit-learn's keywords for the kernel, or None if it has no such kernel."""
    match kernel:
        case Linear():
            return 'kernel="linear"'
        case Polynomial(degree, c):
            return f'kernel="poly", degree={degree}, gamma=1.0, coef0={c!r}'
        case Gaussian():
            return f'kernel="rbf", gamma={kernel.gamma!r}' if math.isfinite(kernel.gamma) else None
        case Sigmoid(k, k0):
            return f'kernel="sigmoid", gamma={k!r}, coef0={0 - k0!r}'
    return None


def svc_code(stage: Stage, kernel: Kernel, C: float, lifting: str = "") -> str | None:
    """`lifting` is code that replaces X by its features."""
    arguments = kernel_arguments(kernel)
    if arguments is None:
        return None
    lines = ["from sklearn.svm import SVC", "", "X, y = panel.data"]
    if lifting:
        lines.insert(0, "import numpy as np")
    if stage.classes.dtype.kind not in "biuU":  # scikit-learn refuses most other labels
        lines.append(f"classes = sorted(set(y){', key=str' * stage.classes.dtype.hasobject})")
        lines.append("y = [classes.index(label) for label in y]")
    if stage.shift.any() or (stage.stretch != 1).any():
        lines.append(f"X = (X - {stage.shift.tolist()}) / {stage.stretch.tolist()}  # standardised")
    penalty = 'float("inf")' if math.isinf(C) else repr(C)
    ties = ", break_ties=True" if len(stage.classes) > 2 else ""
    model = f"model = SVC({arguments}, C={penalty}, tol=1e-6, {STEP_LIMIT}{ties}).fit(X, y)"
    return "\n".join([*lines, *filter(None, [lifting]), model])
