"""The language of tasks, against scikit-learn and arithmetic, and what it refuses."""

import math

import numpy as np
import pytest
from driving import PANELS, scene
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets import tasks
from svmwidgets.notation.prose import plain, runs
from svmwidgets.render.wire_card import prose
from svmwidgets.tasks.language import parse


@pytest.fixture(scope="module")
def panel():
    return sw.ClassifierPanel(size=30, C=1, plots=[], tasks=[tasks.Reach("Wait.", "False")])


def scope_of(panel):
    return panel._session.worksheet.scope(0, panel._session.study)


def test_the_models_names_agree_with_scikit_learn(panel):
    X, y = panel.data
    peer, gram = SVC(C=1, gamma=2, tol=1e-10).fit(X, y), rbf_kernel(X, gamma=2)
    multipliers, f = np.zeros(30), peer.decision_function(X)
    multipliers[peer.support_] = np.abs(peer.dual_coef_[0])
    expected = {
        "multiplier": multipliers,
        "f": f,
        "t": y,
        "slack": np.maximum(0, 1 - y * f),
        "(x1, x2)": X.T.ravel(),
        "point": np.arange(1, 31),
        "bias": peer.intercept_[0],
        "gram": gram,
        "gram(2, 5)": gram[1, 4],
        "gram(row, column)": gram,
        "eigenvalue": np.linalg.eigvalsh(gram)[::-1],
        "numerical_rank": 30,
        "sum(multiplier > 0)": len(peer.support_),
        "argmin(f)": f.argmin() + 1,
        "at(support_vectors, C=100)": len(SVC(C=100, gamma=2, tol=1e-10).fit(X, y).support_),
        'at(w, kernel="linear")': SVC(kernel="linear", tol=1e-10).fit(X, y).coef_[0],
        "at(bounded, hard_margin=True)": 0,
        "choose(103, 3) + factorial(4)": 176_851 + 24,
        "norm((3, 4)) * max(1, 2) * max((1, 2, 3))": 30,
    }
    for text, value in expected.items():
        assert parse(text).value(scope_of(panel)) == pytest.approx(value, abs=1e-4), text


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("0 < sigma ≤ 0.5 < C", True),
        ("0 < sigma < 0.5", False),
        ("0.1 + 0.2 == 0.3", True),
        ("0.1 + 0.2 > 0.3", False),
        ("1e-49 > 0", True),
        ('kernel == "gaussian" and not hard_margin', True),
        ("kernel != 'gaussian' or failed", False),
        ("slack >= 0", True),
        ("slack > 0", False),
        ("0/0 != 1", False),
        ("undefined(0/0)", True),
        ("degree > 0", False),
        ("not degree > 0", False),
        ("degree > 0 or C == 1", True),
        ("slack(31) >= 0", False),
        ("slack(0) >= 0", False),
        ("kernel + 1 > 0", False),
    ],
)
def test_a_condition(panel, text, holds):
    assert parse(text).holds(scope_of(panel)) is holds


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("suport_vectors > 190", "Did you mean 'support_vectors'"),
        ("margn > 1", "Did you mean 'margin'"),
        ("heldout_accuracy > 0.9", "Did you mean 'held_out_accuracy'"),
        ("margin = 1", "write =="),
        ("margin >", "missing"),
        ("margin > 1 & C > 1", "the word and"),
        ("margin.real > 1", "only numbers"),
        ("slack[1] > 0", "not allowed"),
        ("(lambda: 1)()", "not allowed"),
        ("margin if 1 else 0", "missing"),
        ("max(margin, C=1)", "only in at"),
        ("before(1, 2)", "wrong number"),
        ("not " * 60 + "1", "nested"),
        ("1 + " * 100 + "1", "300 characters"),
        ("", "characters"),
    ],
    ids=lambda text: text[:25],
)
def test_a_bad_expression_fails_when_the_task_is_made(goal, cause):
    with pytest.raises(ValueError, match=cause):
        tasks.Reach("Go.", goal)


def test_nothing_is_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="'open' is no measure"):
        sw.CostPanel(tasks=[tasks.Reach("Go.", "open('made', 'w')")])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (tasks.Reach("Go.", "recall > 0.5"), "'recall' is no measure or setting of this panel"),
        (tasks.Reach("Go.", "1", explanation="[[nonsense]]"), "'nonsense' is no measure"),
        (tasks.Work("Go.", "1", slips={"auc": "No."}), "'auc' is no measure"),
        (tasks.Work("Go.", "at(margin, see=1)"), "'see', which is no setting"),
        (tasks.Reach("Go.", "1", start={"C": -1}), "C must"),
        (tasks.Reach("Go.", "1", solution={"sigma": 1}), "'sigma' is not a setting"),
        (tasks.Reach("Go.", "1", start={"C": "[[margin]]"}), "not one of the task's given"),
        (tasks.Predict("Go.", {"show": "all"}, "margin"), "show cannot be"),
        (tasks.Reach("Go.", "show == 'Both'"), "Did you mean 'both'"),
        (tasks.Reach("Go.", "show == both"), "in quotes"),
        (tasks.Reach("Go.", "1", hide=["gram"]), "hide names 'gram'"),
    ],
)
def test_what_does_not_suit_the_panel_fails_when_that_is_made(task, cause):
    with pytest.raises((ValueError, TypeError), match=f"Task 2 cannot be used: .*{cause}"):
        sw.MarginPanel(tasks=[tasks.Reach("Go.", "your_margin > 1"), task])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: tasks.Reach(" ", "1"), "needs a question"),
        (lambda: tasks.Reach("Go.", lambda panel: True), "An expression is text"),
        (lambda: tasks.Reach("$\frac12$", "1"), 'r"…"'),
        (lambda: tasks.Reach("$\times$", "1"), 'r"…"'),
        (lambda: tasks.Reach("$x^1^2$", "1"), "faulty TeX"),
        (lambda: tasks.Reach("Go.", "1", start=["C"]), "must be a dict"),
        (lambda: tasks.Work("Go.", "a", given={"a": "b", "b": "a"}), "must come before"),
        (lambda: tasks.Work("Go.", "a", given={"a": []}), "values to draw from"),
        (lambda: tasks.Work("Go.", "a", given={"a": range(10**12)}), "10,000"),
        (lambda: tasks.Work("Go.", "1", tolerance=5), "share from 0 to 1"),
        (lambda: tasks.Work("Go.", "norm(d)", given={"d": (3, 4)}), "for one vector"),
        (lambda: tasks.Predict("Go.", {"C": 1}, "It falls"), "what to watch"),
        (lambda: tasks.Work("Go.", None), "An answer is a number"),
        (lambda: tasks.Choose("Go.", ["Yes", "No"], "yes"), "Did you mean 'Yes'"),
        (lambda: tasks.Choose("Go.", ["Yes", "No"]), "not the text of an option"),
        (lambda: tasks.Choose("Go.", ["Yes", "Yes"], "Yes"), "different texts"),
        (lambda: tasks.Choose("Go.", ["Yes", "No"], "No", slips={"Ye": "?"}), "'Ye' is not"),
        (lambda: tasks.Choose("Go.", point="t > 0", cell="gram > 0"), "just one of"),
        (lambda: tasks.Predict("Go.", {}, "margin"), "needs a change"),
        (lambda: tasks.Predict("Go.", {"C": 1}), "needs an answer"),
        (lambda: sw.CostPanel(tasks=["Go."]), "takes a list of Predict"),
        (lambda: sw.CostPanel(tasks=[tasks.Reach("Go.", "1")] * 101), "at most 100"),
    ],
)
def test_an_authors_slip_is_named(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()


def test_names_that_only_one_panel_has():
    goal = tasks.Reach("Go.", "mine_held_out_accuracy > 0.5 and mine__sigma == 1")
    models = {"mine": sw.Gaussian(1), "flat": sw.Linear()}
    assert sw.ComparePanel(models=models, size=20, tasks=[goal]).tasks[0].done
    formula = {"kernel": sw.Formula("exp(-dist^p)", p=1)}
    assert sw.GramPanel(tasks=[tasks.Reach("Go.", "p == 1", start=formula)]).tasks[0].done


@pytest.mark.parametrize("name", PANELS)
def test_every_panel_takes_tasks_on_each_of_its_measures(name):
    small = {"C_values": [1]} if name == "TuningPanel" else {}
    measures = getattr(sw, name)(**small, plots=[]).measures
    known = {name: value for name, value in measures.items() if math.isfinite(value)}
    asked = [tasks.Work("What is it?", measure) for measure in known]
    panel = getattr(sw, name)(**small, tasks=asked, plots=[])
    assert all(task.answer(value) for task, value in zip(panel.tasks, known.values(), strict=True))


def test_numbers_in_text():
    text = "[[C]], [[1/3]], [[1/3:5]], [[0.955:%]], [[(1, -2)]], [[12345678]], [[degree]], "
    text += "$x^[[12]] [[3e-9]]$, [[kernel]], [[0, 1], [2, 3]]"
    card = scene(sw.ClassifierPanel(size=20, plots=[], tasks=[tasks.Reach(text, "0")])).task
    assert card.question == (
        "10, 0.333, 0.33333, 95.5%, (1, −2), 12,345,678, …, $x^{12} {3×10^{-9}}$, gaussian, "
        "[[0, 1], [2, 3]]"
    )


def test_a_formula_breaks_only_outside_brackets_and_knows_a_prefix():
    ((_, pieces),) = prose("$f(a, b, c, d) = -1 - x$")["runs"]
    assert len(pieces) == 2
    minuses = [node[1].get("form") for node in pieces[1][2][2:] if node[2:] == ["−"]]
    assert minuses == ["prefix", None]


def test_the_name_of_a_function_stands_apart_from_letters_and_not_from_its_bracket():
    ((_, [(_, _, (_, _, *row))]),) = prose(r"$\cos x \exp(y)$")["runs"]
    assert [node[0] for node in row] == "mi mspace mi mspace mi mo mi mo".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\tfrac12\|w\|^2", "(1/2)‖w‖²"),
        (r"\frac{a+b}{2c}", "((a + b)/(2c))"),
        (r"\exp(-d^2 / (2\sigma^2))", "exp(−d²/(2σ²))"),
        (r"\sum \lambda_i t_i \le -1", "∑λᵢtᵢ ≤ −1"),
        (r"\sqrt2 x - \sqrt{2x}", "√2 x − √(2x)"),
        (r"2 h^p (4 - e^{-r})", "2h^p (4 − e^(−r))"),
        (r"f(1,0) = {1{,}875}", "f(1, 0) = 1,875"),
        (r"\cos x \binom{n}{k}", "cos x(n choose k)"),
        (r"\bar a", r"$\bar a$"),
        (r"\unheard x", r"$\unheard x$"),
    ],
)
def test_a_summary_writes_mathematics_on_one_line(tex, text):
    assert plain(f"Is **it** ${tex}$?") == f"Is it {text}?"


@pytest.mark.parametrize(
    ("number", "text"),
    [(3, "3² − 3·3 = 3"), (-3, "(−3)² − (−3)·(−3) = −3"), (2e-9, "(2×10⁻⁹)² − 2×10⁻⁹·")],
)
def test_a_number_in_a_formula_is_bracketed_where_it_would_be_misread(number, text):
    task = tasks.Work(r"$[[a]]^2 - [[a]] \cdot [[a]] = [[a]]$", "1", given={"a": number})
    assert text in sw.MarginPanel(plots=[], tasks=[task]).tasks.summary()


def test_text_stays_text():
    for text in ("It costs $5 or $10.", "2**3 and 4**5", "<b>a</b> & $ b $"):
        assert list(runs(text)) == [("text", text)]
    assert "".join(text for _, text in runs(r"\$x\$")) == "$x$"
    assert list(runs("**Reset** $x$")) == [("bold", "Reset"), ("text", " "), ("tex", "x")]
    linked = str(prose(r"$\href{page}{x} \style{color:red}{y} \class{svmw-slot}{z}$")["runs"])
    assert not any(word in linked for word in ("href", "style", "class"))
