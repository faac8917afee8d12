import io
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

import svmwidgets as sw
from svmwidgets.arrays import as_points
from svmwidgets.sklearn import SVC, SVR, KernelRidge

X, y = sw.datasets.moons(40, 0.3)
X = np.where(np.abs(X) < 0.4, 0, X)
SPARSE = sparse.csr_matrix(X)


@pytest.mark.parametrize("kind", ["matrix", "array"])
@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
def test_every_layout_is_made_dense(layout, kind):
    counts = np.array([[0, 2, 0], [1, 0, 3]], dtype=np.int8)
    given = getattr(sparse, f"{layout}_{kind}")(counts)
    points = as_points(given)
    assert (type(points), points.dtype) == (np.ndarray, np.float64)
    assert points.tolist() == counts.tolist()
    assert SVC().fit(given, ["a", "b"]).predict(given).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "use",
    [
        lambda X: sw.fit_svc(X, y, sw.Gaussian()).decision_function(X),
        lambda X: sw.fit_svr(X, y, sw.Gaussian()).predict(X),
        lambda X: sw.fit_ridge(X, y, sw.Gaussian()).predict(X),
        lambda X: next(iter(sw.svc_steps(X, y, sw.Gaussian()))).fit.coef,
        lambda X: sw.grid_search(X, y, sw.Gaussian(), {}).correct,
        lambda X: sw.Gaussian.from_data(X)(X, X),
        lambda X: sw.check_mercer(sw.Gaussian(), X).eigenvalues,
        lambda X: SVR("rbf").fit(X, y).predict(X),
        lambda X: KernelRidge("poly").fit(X, y).predict(X),
    ],
)
def test_sparse_points_give_what_dense_ones_do(use):
    assert np.array_equal(use(SPARSE), use(X))


def test_an_estimator_matches_scikit_learn_on_sparse_points():
    ours, theirs = (kind(kernel="rbf", tol=1e-8).fit(SPARSE, y) for kind in (SVC, svm.SVC))
    assert ours.decision_function(SPARSE) == pytest.approx(theirs.decision_function(X), abs=1e-5)


def test_a_panel_takes_what_load_svmlight_file_gives():
    file = io.BytesIO()
    dump_svmlight_file(X, y, file)
    file.seek(0)
    loaded = load_svmlight_file(file)
    model, expected = sw.ClassifierPanel(loaded).model, sw.ClassifierPanel((X, y)).model
    assert model.decision_function(loaded[0]) == pytest.approx(expected.decision_function(X))
    assert model.score(*loaded) == expected.score(X, y)


@pytest.mark.parametrize(
    "use",
    [
        lambda X, y: sw.fit_svc(X, y, sw.Linear()),
        lambda X, y: SVC().fit(X, y),
        lambda X, y: sw.datasets.Dataset(X, y),
    ],
)
def test_too_large_a_matrix_is_refused_before_it_is_made(use):
    wide = sparse.eye_array(1000, 60_000, format="csr")
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=r"1,000 × 60,000.* 480 MB.* limit is 400 MB"):
            use(wide, np.arange(1000) % 2)
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("value", "words"), [(np.nan, "NaN.* row 1"), (1j, "real numbers")])
def test_stored_values_are_checked(value, words):
    with pytest.raises(ValueError, match=words):
        as_points(sparse.csr_array([[0, 1], [value, 0]]))
