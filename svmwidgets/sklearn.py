"""The machines as scikit-learn estimators. This needs the extra `svmwidgets[sklearn]`."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("svmwidgets.sklearn needs scikit-learn 1.6 or later. Install it.") from error

from .arrays import Floats, Labels
from .kernels import Gaussian, Kernel
from .machines import MulticlassFit, fit_ridge, fit_svc, fit_svr
from .machines.fit import SupportVectorFit
from .machines.inputs import Inputs, by_name, column_names

__all__ = ["SVC", "SVR", "KernelRidge"]


def _unmasked(values: Any) -> Any:
    """scikit-learn would drop the mask, and use the numbers beneath it."""
    if np.ma.isMA(values) and np.ma.is_masked(values):
        raise ValueError("Some values are masked, and so missing. Drop those rows or fill them in.")
    return values


class _KernelEstimator(BaseEstimator):
    """A kernel is frozen, so `kernel__sigma` replaces it with a changed copy."""

    kernel: Kernel | None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        parameters: dict[str, Any] = super().get_params(deep)
        if deep and isinstance(self.kernel, Kernel):
            for name, (_, value) in self.kernel.parameters().items():
                parameters[f"kernel__{name}"] = value
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        nested = {
            name: parameters.pop(name) for name in list(parameters) if name.startswith("kernel__")
        }
        super().set_params(**parameters)
        if nested:
            values = {name.removeprefix("kernel__"): value for name, value in nested.items()}
            try:
                self.kernel = self._kernel().with_values(**values)
            except TypeError as error:
                raise ValueError(str(error)) from None
        return self

    def _kernel(self) -> Kernel:
        return Gaussian() if self.kernel is None else self.kernel

    def _keep(self, fit: Any) -> Self:
        if isinstance(fit, SupportVectorFit | MulticlassFit):
            fit.forget_gram()
        self.fit_, self.support_ = replace(fit, inputs=Inputs(self._names())), fit.support
        self.dual_coef_, self.intercept_ = fit.coef[..., fit.support], fit.bias
        return self

    def _checked(self, X: ArrayLike) -> Any:
        check_is_fitted(self)
        names = self._names()
        if names and set(names) <= set(column_names(X) or ()):  # else scikit-learn says what lacks
            X = by_name(X, names)
        return validate_data(self, _unmasked(X), reset=False)

    def _names(self) -> tuple[str, ...] | None:
        return tuple(getattr(self, "feature_names_in_", ())) or None

    def predict(self, X: ArrayLike) -> Labels:
        points = self._checked(X)
        return np.asarray(self.fit_.predict(points))


class SVC(ClassifierMixin, _KernelEstimator):
    """`fit_svc` as an estimator: minimise ½‖w‖² + CΣ max(0, 1 − tᵢf(xᵢ)), with tᵢ = ±1.

    `C` is the price of slack. `kernel` is `Gaussian(1)` if None, and a search names its parameters
    as in `kernel__sigma`. `fit_` holds the whole result.
    """

    def __init__(self, kernel: Kernel | None = None, C: float = 1.0) -> None:
        self.kernel, self.C = kernel, C

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = validate_data(self, _unmasked(X), _unmasked(y))
        check_classification_targets(y)
        fit = fit_svc(X, y, self._kernel(), self.C, sample_weight)
        self.classes_ = fit.classes
        return self._keep(fit)

    def decision_function(self, X: ArrayLike) -> Floats:
        points = self._checked(X)
        return np.asarray(self.fit_.decision_function(points))


class SVR(RegressorMixin, _KernelEstimator):
    """`fit_svr` as an estimator: minimise ½‖w‖² + CΣ max(0, |yᵢ − f(xᵢ)| − ε).

    Errors up to `epsilon` cost nothing. `kernel`, `C` and `fit_` are as in `SVC`.
    """

    def __init__(self, kernel: Kernel | None = None, C: float = 1.0, epsilon: float = 0.1) -> None:
        self.kernel, self.C, self.epsilon = kernel, C, epsilon

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = validate_data(self, _unmasked(X), _unmasked(y), y_numeric=True)
        fit = fit_svr(X, y, self._kernel(), self.C, self.epsilon, sample_weight=sample_weight)
        return self._keep(fit)


class KernelRidge(RegressorMixin, _KernelEstimator):
    """`fit_ridge` as an estimator: minimise Σ(yᵢ − f(xᵢ))² + ridge·‖w‖².

    With `bias=False` there is no w₀, as in scikit-learn's own, whose `alpha` is `ridge`. `kernel`
    and `fit_` are as in `SVC`.
    """

    def __init__(self, kernel: Kernel | None = None, ridge: float = 1.0, bias: bool = True) -> None:
        self.kernel, self.ridge, self.bias = kernel, ridge, bias

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = validate_data(self, _unmasked(X), _unmasked(y), y_numeric=True)
        fit = fit_ridge(X, y, self._kernel(), self.ridge, self.bias, sample_weight=sample_weight)
        return self._keep(fit)
