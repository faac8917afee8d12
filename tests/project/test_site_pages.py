"""From a notebook's HTML to an article, with no browser and no kernel."""

import base64
import json
import re
import unicodedata
import zlib

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import svmwidgets as sw
from svmwidgets import tasks
from svmwidgets.publish import page
from svmwidgets.publish.site.article import article
from svmwidgets.publish.site.dialect import as_myst
from svmwidgets.publish.site.equations import Equations
from svmwidgets.publish.site.panels import Shelf, from_root
from svmwidgets.publish.site.sources import for_readers, for_sphinx
from svmwidgets.render.alphabets import in_alphabet
from svmwidgets.render.mathml import authors_mathml
from svmwidgets.render.packing import unpack_raw


def soup(markup):
    return BeautifulSoup(markup, "html.parser")


def typeset(tex, is_display=False):
    return soup(Equations(pytest.fail).markup(tex, is_display))


def as_spaced(tex):
    """With each space in eighteenths of an em, as The TeXbook gives them."""
    tokens = typeset(tex).select("mi, mn, mo, mtext, mspace")
    return "".join(t.text or f"<{round(18 * float(t['width'][:-2]))}>" for t in tokens)


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("a+b=c", "a<4>+<4>b<5>=<5>c"),
        (r"t=\pm 1", "t<5>=<5>±1"),
        ("f(-x,y)", "f(−x,<3>y)"),
        ("|-x|-1", "|−x|<4>−<4>1"),
        (r"2\cos x\cos(y)", "2<3>cos<3>x<3>cos(y)"),
        ("x_{i+1}", "xi+1"),
        (r"C\sum_i x", "C<3>∑i<3>x"),
        (r"\text{if }x", "if<5>x"),
        (r"\Big\|-x\Big\|\big\langle a\big\}", "‖−x‖⟨a}"),
        ("n!-1", "n!<4>−<4>1"),
        (r"\text{if $x_{i}>0$ or $y$}", "if<5>xi<5>><5>0<5>or<5>y"),
        (r"a \not\le b \not< c", "a<5>≰<5>b<5>≮<5>c"),
        (r"\text{($\ast$)}", "(*)"),
        (r"\text{50\% left}", "50%<5>left"),
        (r"\operatorname*{arg\,max}_w f", "arg\N{THIN SPACE}maxw<3>f"),
        (r"\begin{array}[t]{@{}l@{\quad}l}1&2\end{array}", "12"),
    ],
)
def test_a_row_is_spaced_as_tex_spaces_it(tex, expected):
    assert as_spaced(tex) == expected


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\mathbf{Ax}\mathbf 1", "𝐀𝐱𝟏"),
        (r"\boldsymbol{\alpha\lambda 2}", "𝜶𝝀𝟐"),
        (r"\mathbb{RZE}", "ℝℤ𝔼"),
        (r"\mathcal{HX}", "ℋ𝒳"),
    ],
)
def test_alphabets_are_spelt_out_on_pages_and_on_cards(tex, expected):
    assert typeset(tex).text == expected
    assert re.sub(r"[ -~]", "", json.dumps(authors_mathml(tex), ensure_ascii=False)) == expected


def test_a_box_needs_no_menclose_on_pages_or_on_cards():
    assert typeset(r"\boxed{a}").select_one("mrow.boxed").text == "a"
    assert '["mrow", {"class": "svmw-boxed"}' in json.dumps(authors_mathml(r"\boxed{a}"))


@pytest.mark.parametrize("variant", ["bold", "italic", "bold-italic", "script", "fraktur"])
def test_every_latin_letter_has_its_form_and_stays_that_letter(variant):
    letters = "".join(filter(str.isalpha, map(chr, range(128))))
    styled = in_alphabet(letters, variant)
    assert not {*styled} & {*letters}
    assert unicodedata.normalize("NFKC", styled) == letters


def test_a_macro_lasts_and_what_is_unknown_is_named_and_stays_text():
    said = []
    equations = Equations(said.append)
    assert equations.markup(r"\newcommand{\norm}[1]{\|#1\|}", False) == ""
    assert soup(equations.markup(r"\norm{w}", False)).text == "‖w‖"
    for tex in (r"\nosuch <img src=x>", "x^", r"\text{<img src=x>} \href{javascript:a}{b}"):
        shown = soup(equations.markup(tex, True))
        assert shown.select("img, [href]") == []
    assert len(said) == 2
    assert r"\nosuch is unknown" in said[0]


@pytest.mark.parametrize(
    ("definition", "shown"),
    [
        (r"\DeclareMathOperator*{\argmin}{arg\,min}", "arg\N{THIN SPACE}minw"),
        (r"\DeclareMathOperator{\argmin}{least}", "leastw"),
        (r"\newcommand*{\argmin}{m}", "mw"),
        (r"\def\argmin{m}", "mw"),
    ],
)
def test_a_definition_shows_only_where_it_is_used(definition, shown):
    equations = Equations(pytest.fail)
    assert equations.markup(definition, False) == ""
    assert [soup(equations.markup(tex, True)).text for tex in ("x", r"\argmin_w")] == ["x", shown]


def test_a_display_breaks_at_its_widest_spaces_first_and_never_loses_a_sign():
    shown = typeset(r"L = a + b - (c + d), \qquad e \le f \tag{3}", True)
    first, second = shown.select(".line > .piece > *")
    assert [part.text for part in first.find_all(recursive=False)] == ["L=a+b", "−(c+d),"]
    assert (second.text, shown.select_one(".equation-number").text) == ("e≤f", "(3)")


@pytest.mark.parametrize(
    ("lines", "cells"),
    [
        (r"a &\le C \tag{2} \\ \tag{3} b &= 0", ["a", "≤C", "(2)", "b", "=0", "(3)"]),
        (r"a &= 1 \\ &= 2 \tag{$\dagger$} \\", ["a", "=1", "", "", "=2", "(†)"]),
        (
            r"a &= \begin{matrix}1\\2\end{matrix} \\[2pt] b &= \sum_{\substack{i\\j}} \tag{7}",
            ["a", "=12", "", "b", "=∑ij", "(7)"],
        ),
    ],
)
def test_each_line_of_an_alignment_has_its_tag_apart_from_its_mathematics(lines, cells):
    shown = typeset(rf"\begin{{align}}{lines}\end{{align}}", True)
    assert [cell.text for cell in shown.select(".alignment > *")] == cells
    assert shown.text == "".join(cells)


@pytest.mark.parametrize(
    ("tex", "rows"),
    [
        (r"\begin{gather}a \tag{1} \\ b \tag{2}\end{gather}", [["a", "(1)"], ["b", "(2)"]]),
        (
            r"\begin{alignat}{2}a &= 1 & b &= 2 \\ c &= 3 \tag{9}\end{alignat}",
            [["a", "=1", "b", "=2", ""], ["c", "=3", "", "", "(9)"]],
        ),
    ],
)
def test_the_tags_of_other_lined_displays_have_a_column(tex, rows):
    assert [[c.text for c in row.select("mtd")] for row in typeset(tex, True).select("mtr")] == rows


def test_one_tag_serves_all_of_an_inner_alignment():
    shown = typeset(r"\begin{aligned}a &= 1 \\ b &= 2\end{aligned} \tag{8}", True)
    assert shown.select_one(".equation > .equation-number").text == "(8)"


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\begin{nosuch}a &= 1\end{nosuch}", "an & stands outside"),
        (r"a \tag{1} \tag{2}", "several tags"),
        (r"\text{a \emph b}", r"\emph is unknown in text"),
    ],
)
def test_what_would_read_as_other_mathematics_is_named(tex, cause):
    said = []
    assert soup(Equations(said.append).markup(tex, True)).code.text == tex
    assert cause in said[0]
    assert typeset(r"a \& b").text == "a&b"


def code(source, output=""):
    inside = f'<div class="cell_input"><pre>{source}</pre></div>'
    return f'<div class="cell">{inside}{output and f"<div class=cell_output>{output}</div>"}</div>'


def test_an_article_folds_code_offers_labs_and_leaves_out_what_is_for_jupyter():
    notice = '<div class="output stream">bias is not written yet.</div>'
    body = (
        '<section id="t"><h1>A &lt;b&gt;</h1><p>One. <span class="notebook-only">Run.</span> So</p>'
        '<p><span class="notebook-only">All.</span></p>'
        + code("%matplotlib inline\nimport numpy as np\nsw.set_notation('textbook')")
        + code("import os\nx = 1")
        + code("labs.show('bias', bias)", notice)
        + "</section>"
    )
    made = article(body, "<a>Take it</a>", pytest.fail)
    assert (made.name, made.title, made.summary) == ("A <b>", "A &lt;b&gt;", "One.")
    shown = soup(made.body)
    folded = [fold.pre.text for fold in shown.select("details:not([open])")]
    assert folded == ["import os\nx = 1", "labs.show('bias', bias)"]
    assert [p.text for p in shown.select("p:not(.aside)")] == ["One.  So", "Take it"]
    assert "not written" not in shown.text


def test_a_link_to_a_lesson_that_was_left_out_is_only_text():
    link = '<a href="{0}"><span class="xref myst">{0}</span></a>'.format
    body = f'<p>{link("01.ipynb")}{link("#02.ipynb")}{link("#own")}</p><a name="own"></a>'
    shown = soup(article(body, "", pytest.fail).body)
    assert (shown.text, [a.text for a in shown.select("[href]")]) == (
        "01.ipynb#02.ipynb#own",
        ["#own"],
    )


def test_each_panel_has_the_text_that_leads_to_it_and_that_which_follows():
    panel = code("P", '<div class="svmw-page"></div>')
    body = (
        f"<p>z</p><h2>y</h2><p>a</p>{panel}<p>b</p><h2>c</h2><p>d</p><h2>e</h2><h3>f</h3><p>g</p><p>h</p>{panel}"
        f"<p>i</p><p>j</p>{panel}&lt;k"
    )
    spreads = soup(article(body, "", pytest.fail).body).select(".spread")
    texts = [[text.text for text in spread.select(".text")] for spread in spreads]
    assert texts == [["z", "ya", "bcd"], ["efgh", "i"], ["j", "<k"]]


@pytest.mark.parametrize(
    ("cells", "added"),
    [
        ([], "# 3 my week"),
        (["## Part", "# Later"], "# 3 my week"),
        (["```\n# a comment\n```"], "# 3 my week"),
        (["Words first", "Title\n====="], None),
    ],
)
def test_a_notebook_with_no_title_gets_its_files_name(tmp_path, cells, added):
    path = tmp_path / "3-my_week.ipynb"
    nbformat.write(new_notebook(cells=[*map(new_markdown_cell, cells)]), path)
    for_sphinx(tmp_path, "Course")
    assert [c.source for c in nbformat.read(path, 4).cells] == [added] * bool(added) + cells


@pytest.mark.parametrize(
    ("jupyters", "mysts"),
    [
        ("So\n$$\na\n- b\n$$\n- item", "So\n$$\na - b\n$$\n- item"),
        ("[a](b.ipynb#Why-C?) [b](#Own)", "[a](b.ipynb#why-c) [b](#Own)"),
        ("`[a](#B)` [a](http://127.0.0.1/#B)", "`[a](#B)` [a](http://127.0.0.1/#B)"),
    ],
)
def test_jupyters_markdown_keeps_its_meaning(jupyters, mysts):
    assert as_myst(jupyters, {}, '<a id="Own"></a>') == mysts


def test_a_formula_in_an_authors_html_is_typeset_and_money_and_printed_text_are_not():
    body = '<div class="alert">$a&lt;b$ &lt;i&gt; for $5 or $10<pre>$x$</pre></div>'
    shown = soup(article(body, "", pytest.fail).body)
    assert [formula.text for formula in shown.select("math")] == ["a<b"]
    assert shown.text == "a<b <i> for $5 or $10$x$"


def shown_latex(tmp_path, bundle):
    """The output's forms, as Sphinx gets them."""
    cell = new_code_cell("", outputs=[new_output("display_data", bundle)])
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    for_sphinx(tmp_path, "Course")
    return nbformat.read(tmp_path / "a.ipynb", 4).cells[-1].outputs[0].data


@pytest.mark.parametrize(
    ("latex", "formulas", "text"),
    [
        (r"The <b> margin is $ \gamma $.", ["γ"], "The <b> margin is γ."),
        ("$a$ and $b<c$", ["a", "b<c"], "a and b<c"),
        (r"If \(a\), pay \$5: \[b\]", ["a", "b"], "If a, pay $5: b"),
        ("So $$a$$\n\\begin{align}b\\end{align}", ["a", "b"], "So a\nb"),
        (r"\$1 or \$2 for $x$", ["x"], "$1 or $2 for x"),
    ],
)
def test_a_latex_output_may_mix_words_and_formulas(tmp_path, latex, formulas, text):
    body = shown_latex(tmp_path, {"text/latex": latex})["text/html"]
    shown = soup(article(body, "", pytest.fail).body)
    assert [formula.text for formula in shown.select("math") if formula.text] == formulas
    assert shown.text == text


@pytest.mark.parametrize(
    "bundle",
    [
        {"text/latex": r" $\displaystyle x^2$ "},
        {"text/latex": r"\begin{align}a\end{align}"},
        {"text/latex": "x^2"},
        {"text/latex": "So $a$", "text/html": "Its own"},
    ],
)
def test_an_output_that_is_one_formula_or_has_its_own_html_is_left_alone(tmp_path, bundle):
    assert shown_latex(tmp_path, bundle) == bundle


def test_a_reference_gives_its_equations_tag_wherever_that_stands():
    said = []
    body = (
        r'<p>By \eqref{dual}, <span tex="inline" number="">\ref{b}</span> and \eqref{plain}'
        r"<code>\eqref{dual}</code></p>"
        r'<span tex="display" number="">\label{dual} W \tag{4a}</span>'
        r'<span tex="display" number="">V \label{plain}</span>'
        r'<span tex="display" number="">\begin{align}a &amp;= 1 \tag{5} \label{a} \\'
        r"b &amp;= 2 \label{b} \tag{6}\end{align}</span>"
    )
    shown = soup(article(body, "", said.append).body)
    assert shown.p.text == r"By (4a), 6 and \eqref{plain}\eqref{dual}"
    (complaint,) = said
    assert r"no equation of this page has both \label{plain} and a \tag" in complaint


def test_a_readers_copy_has_no_output_and_no_removed_cell(tmp_path):
    lab = new_code_cell("labs.show('bias', bias)", outputs=[new_output("stream", text="old")])
    solution = new_code_cell("secret", metadata={"tags": ["remove-cell"]})
    nbformat.write(new_notebook(cells=[solution, lab]), tmp_path / "a.ipynb")
    nbformat.write(new_notebook(cells=[new_code_cell("1")]), tmp_path / "b.ipynb")
    assert for_readers(tmp_path) == ["a.ipynb"]
    (cell,) = nbformat.read(tmp_path / "a.ipynb", 4).cells
    assert (cell.source, cell.outputs) == (lab.source, [])


@pytest.mark.parametrize("asked", [None, [tasks.Work("C?", "C", start={"C": 100})]])
def test_a_panel_is_split_into_one_picture_and_the_rest_with_nothing_lost(tmp_path, asked):
    def stored(file):
        text = (tmp_path / "week" / file).resolve().read_text()
        return zlib.decompress(base64.b64decode(json.loads(text.partition("=")[2])))

    session = sw.ClassifierPanel(size=20, tasks=asked)._session
    fragment = page.fragment(session, ["C"], True, "pyodide")
    body, (panel,) = Shelf(tmp_path).take_panels(f"<p>a</p>{fragment}<p>b</p>", "../")
    assert len(body) < 300
    first = unpack_raw(stored(soup(body).div["data-file"]))
    rest = unpack_raw(stored(first["rest"]["file"]))
    assert first["parts"] | rest == panel.content["parts"]
    (shown,) = [at for at, (root, _) in enumerate(first["frames"]) if root in first["parts"]]
    assert first["varied"][0]["values"][shown] == (100 if asked else 10)
    assert stored(first["live"]["package"]["file"]) == panel.content["live"]["package"]
    assert first["live"]["runtime"] == "../pyodide/"


@pytest.mark.parametrize("address", ["/pyodide/", "http://127.0.0.1/pyodide/", "../pyodide/"])
def test_a_runtime_outside_the_site_keeps_its_address(address):
    assert from_root(address, "../") == address
