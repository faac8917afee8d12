import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC as TheirSVC
from sklearn.utils.estimator_checks import check_estimator

import svmwidgets as sw
from svmwidgets.sklearn import SVC, SVR, KernelRidge


@pytest.mark.slow
@pytest.mark.parametrize(
    "estimator", [SVC(), SVR(), KernelRidge(), SVC(sw.Gaussian(2) + sw.Linear())], ids=str
)
@pytest.mark.filterwarnings("ignore:epsilon.*the fit is flat")  # true of the one-point checks
def test_the_estimator_contract(estimator):
    outcomes = check_estimator(estimator)
    assert {outcome["status"] for outcome in outcomes} == {"passed"}


@pytest.mark.parametrize("kernel", [None, sw.Gaussian(7)])
def test_a_grid_search_really_changes_the_kernel(kernel):
    data, sigmas = sw.datasets.moons(150, 0.3), np.array([0.03, 0.5, 30])
    ours = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(kernel)), {"svc__kernel__sigma": sigmas}
    )
    theirs = GridSearchCV(
        make_pipeline(StandardScaler(), TheirSVC()), {"svc__gamma": 0.5 / sigmas**2}
    )
    scores = [search.fit(*data).cv_results_["mean_test_score"] for search in (ours, theirs)]
    assert scores[0][1:] == pytest.approx(scores[1][1:])
    assert ours.best_estimator_[-1].kernel == sw.Gaussian(0.5)


def test_a_kernel_and_its_parameter_can_be_set_together():
    model = clone(SVC()).set_params(kernel__degree=5, kernel=sw.Polynomial())
    assert model.get_params()["kernel__degree"] == 5
    with pytest.raises(ValueError, match="no parameter 'sigma'"):
        model.set_params(kernel__sigma=1)
