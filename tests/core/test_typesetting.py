"""A formula's MathML and its figure text say what its plain text says."""

import pickle

import pytest
from matplotlib.mathtext import MathTextParser

import svmwidgets as sw
from svmwidgets.kernels import BUILT_IN
from svmwidgets.notation.typeset import Typeset, binomial, coloured, live, typeset
from svmwidgets.render.mathml import mathml

GAP = "sub(x|j)−sub(y|j)"
FORMS = {
    "mfrac": "frac({}|{})",
    "msup": "sup({}|{})",
    "msub": "sub({}|{})",
    "msubsup": "subsup({}|{}|{})",
}


def structure(formula):
    """The MathML as a line of text, in which all that is raised, lowered or stacked is named."""
    numbers = iter(formula.slots)

    def read(node):
        if isinstance(node, str):
            return node.replace("\N{NBSP}", " ")
        tag, attributes, *children = node
        if attributes.get("class") == "svmw-slot":
            return next(numbers).text
        parts = [*map(read, children)]
        if tag in FORMS:
            return FORMS[tag].format(*parts)
        return f"sqrt({''.join(parts)})" if tag == "msqrt" else "".join(parts)

    return "".join(map(read, mathml(formula.source)))


@pytest.mark.parametrize(
    ("kernel", "plain", "set_as"),
    [
        (sw.Gaussian(0.5), "exp(−‖x − y‖² / (2·0.5²))", "exp(−frac(sup(‖x−y‖|2)|2·sup(0.5|2)))"),
        (sw.Laplacian(2), "exp(−‖x − y‖ / 2)", "exp(−frac(‖x−y‖|2))"),
        (sw.Polynomial(3, -1), "(x·y − 1)³", "sup((x·y−1)|3)"),
        (sw.Polynomial(12, 0), "(x·y)¹²", "sup((x·y+0)|12)"),
        (sw.Sigmoid(2, 1), "tanh(2·x·y − 1)", "tanh(2·(x·y)−1)"),
        (sw.Geometric(3), "(1 − (x·y)⁴) / (1 − x·y)", "frac(1−sup((x·y)|4)|1−x·y)"),
        (sw.Sinc(3), "∏ sin(3(x − y)) / (x − y)", "sub(∏|j)frac(sin(3(X))|X)".replace("X", GAP)),
        (
            sw.Dirichlet(5),
            "∏ sin(5.5(x − y)) / (2 sin((x − y)/2))",
            "sub(∏|j)frac(sin(5.5(X))|2sin((X)/2))".replace("X", GAP),
        ),
        (2 * sw.Linear() + sw.Linear(), "2 · [x·y] + x·y", "2·[x·y]+x·y"),
    ],
)
def test_a_kernel_is_plain_text_and_real_fractions_and_exponents(kernel, plain, set_as):
    assert kernel.formula() == plain
    assert structure(kernel.formula()) == set_as


@pytest.mark.parametrize(
    ("text", "set_as"),
    [
        ("exp(-dist^2 / (2 * s^2))", "exp(frac(−sup(‖x−y‖|2)|2·sup(1|2)))"),
        ("1 / 2 * dot", "frac(1|2)·(x·y)"),
        ("1 / (2 * dot)", "frac(1|2·(x·y))"),
        ("2 - (3 - l1) + -pi", "2−(3−sub(‖x−y‖|1))+(−π)"),
        ("(2^3)^4 + 2^3^4", "sup((sup(2|3))|4)+sup(2|sup(3|4))"),
        ("sqdist^2 - (-e)^2", "sup((sup(‖x−y‖|2))|2)−sup((−e)|2)"),
        ("(1/2)^dot * sqrt(1 + xnorm)", "sup((frac(1|2))|x·y)·sqrt(1+‖x‖)"),
        ("min(1, ynorm)^2 * 1e-9^2", "sup((min(1,‖y‖))|2)·sup((sup(10|−9))|2)"),
    ],
)
def test_a_typed_formula_keeps_its_precedence_and_its_own_spelling(text, set_as):
    formula = sw.Formula(text).formula()
    assert formula == text.replace("s^", "1^")
    assert structure(formula) == set_as


def test_a_formula_too_long_or_deep_for_one_line_stays_text():
    assert type(sw.Formula(" + ".join(["dot"] * 30)).formula()) is str
    assert structure(sw.Formula("-" * 39 + "2").formula()).count("−") == 39


def test_sums_roots_words_and_binomials():
    assert structure(typeset("`so` Σₖ₌₁ᴰ λᵢ² ≥ √2·x′ + ∞")) == (
        "so subsup(∑|k=1|D)subsup(λ|i|2)≥sqrt(2)·x′+∞"
    )
    choose = binomial(live(5), typeset("k"))
    assert (choose, structure(choose)) == ("C(5, k)", "(frac(5|k))")


def test_a_drag_changes_only_the_slots():
    first, second = sw.Gaussian(0.5).formula(), sw.Gaussian(0.022).formula()
    assert first.source == second.source
    assert [slot.text for slot in second.slots] == ["0.022"]
    assert len({sw.Sigmoid(1, k0).formula().source for k0 in (-1, -0.05, 0)}) == 1


def test_a_users_text_is_never_read_as_a_formula():
    text = r"</math><b>#$\frac{`a/b"
    formula = typeset("K = #", text)
    assert (formula, structure(formula)) == ("K = " + text, "K=" + text)
    assert formula.mathtext is None


def test_a_formula_survives_a_trip_to_another_process():
    formula = coloured("accent", sw.Gaussian(2).formula())
    again = pickle.loads(pickle.dumps(formula))
    assert isinstance(again, Typeset)
    assert (again, again.source, again.slots) == (formula, formula.source, formula.slots)


def test_matplotlib_can_set_every_kernel_at_any_size_of_number():
    kernels = [kind() for kind in BUILT_IN.values()]
    kernels += [sw.Gaussian(3.1e-9), sw.Laplacian(12_500), sw.Formula("sqrt(abs(dot)) / s^pi")]
    for kernel in kernels:
        for piece in coloured("accent", kernel.formula()).mathtext:
            assert MathTextParser("path").parse(piece).width > 10
