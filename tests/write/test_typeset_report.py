"""The report on a document, read as HTML and laid out by Chromium."""

import json
import os
import re
import subprocess
from html.parser import HTMLParser

import nbformat
import pytest
from test_render import CHROMIUM, needs_chromium

from symeig import render
from symeig.read import read_document

PAPER = r"""\documentclass{article}
\newcommand{\mat}[1]{\mathbf{#1}} \newcommand{\tool}{our \emph{tool}} \newcommand{\private}[1]{}
\title{On transposes}
\begin{document}
\section{Products}\label{sec:products}
% a remark that is not for the co-author
Let $\mat{A}$ and $\mat{B}$ be $n \times n$ matrices, as in \tool\private{hush} --- na\"ive, café, 50\%. Hence
\begin{align}
  (\mat{A}\mat{B})^T &= \mat{B}^T \mat{A}^T \label{eq:first} \\[2pt]
  &= \mat{A}^T \mat{B}^T \quad \text{für $n > 0$} \nonumber
\end{align}
\input{part}
\end{document}
"""
PART = r"""\begin{itemize} \item By \eqref{eq:first}, \verb|<b>| and <script>alert(1)</script>, \end{itemize}
\[ (\mat{A} + \mat{B})^2 = \mat{A}\mat{A} + \mat{A}\mat{B} + \mat{B}\mat{A} + \mat{B}\mat{B}
   + \mat{A}\mat{B}\mat{A}\mat{B} - \mat{A}\mat{B}\mat{A}\mat{B} + \mat{A} + \mat{B} - \mat{A} - \mat{B} \]
"""
NOTES = r"""# A *title*

<!-- not for the co-author -->
Let $x \in \mathbb{R}^n$. <img src="http://example.com/a.png" onerror="alert(1)"> ![plot](http://example.com/b.png)
and [a link](http://example.com/$x$) with `<!-- code -->`.

:::{note}
So $x^T x = \|x\|^2$, and $\text{</math><b>⟦0⟧} \href{http://example.com}{x}$.
:::

```{math}
:label: twice
x + x = 2x
```

By {eq}`twice`, **that** is all.
"""


class Report(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.checked, self.tags = read_document(path), []
        render(self.checked, out := path.with_name("report.html"))
        self.html = out.read_text(encoding="utf-8")
        self.article = re.search("<article.*</article>", self.html, re.DOTALL)[0]
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def written(folder, name):
    (folder / "part.tex").write_text(PART, encoding="utf-8")
    (path := folder / name).write_text(PAPER if name == "paper.tex" else NOTES, encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["paper.tex", "notes.md"])
def test_each_step_has_one_mark_and_the_page_is_self_contained(tmp_path, name):
    report = Report(written(tmp_path, name))

    marks = [attributes for tag, attributes in report.tags if tag == "button"]
    assert [mark["title"] for mark in marks] == [step.status for step in report.checked.steps]
    assert all("bare" not in mark["class"] for mark in marks)
    ids = report.values("id")
    assert len(ids) == len(set(ids))
    assert {*(href.removeprefix("#") for href in report.values("href")), *report.values("popovertarget")} <= {
        *ids,
        "data:,",
    }
    assert not {"script", "img", "iframe"} & {tag for tag, _ in report.tags} and not report.values("src")
    assert "co-author" not in report.html and "hush" not in report.html


def test_a_paper_is_typeset_with_its_macros_and_its_slips_come_first(tmp_path):
    report = Report(written(tmp_path, "paper.tex"))

    slips = re.search('<ol class="slips">.*</ol>', report.html[: report.html.index("<article")], re.DOTALL)[0]
    assert "Counterexample." in slips and "Mend." in slips
    (place,) = re.findall('href="#([^"]*)">line 10', slips)
    assert f'class="sign refuted" id="{place}"' in report.article
    for text in (
        "On transposes",
        ">1&ensp;Products</h",
        "our <em>tool</em> — naïve, café, 50%",
        "für",
        "<code>&lt;b&gt;</code>",
    ):
        assert text in report.article
    assert re.search(r'<ul>\s*<li>\s*By \(<a href="[^"]*">1</a>\)', report.article)
    assert "&lt;script&gt;alert(1)" in report.article and "\\" not in report.article and "2pt" not in report.article


def test_a_transposition_from_an_unknown_preamble_is_raised(tmp_path):
    (path := tmp_path / "notes.tex").write_text(r"$(Ax)\T = x\T A^\top$ and $B^{-1}\T$", encoding="utf-8")
    assert len(re.findall(r"⊤</m[io]>(?:</mrow>)?</msup>", Report(path).article)) == 4


def test_markdown_is_typeset_and_its_html_stays_text(tmp_path):
    article = Report(written(tmp_path, "notes.md")).article

    for text in (
        "A <em>title</em></h",
        "&lt;img src=",
        "[figure: plot]",
        "<code>&lt;!-- code --&gt;</code>",
        "<b>Note</b>",
    ):
        assert text in article
    assert re.search(r'By \(<a href="[^"]*">1</a>\), <strong>that</strong>', article) and "```" not in article


def test_a_notebook_shows_its_code_and_names_the_cell_of_a_slip(tmp_path):
    cells = [nbformat.v4.new_code_cell("print('<b>')"), nbformat.v4.new_markdown_cell("Hence\n$$1 + 1 = 3$$")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path := tmp_path / "notes.ipynb")
    report = Report(path)

    assert "print(&#x27;&lt;b&gt;&#x27;)" in report.article and ">cell 2, line 2</a>" in report.html


def test_a_step_from_outside_the_text_is_listed(tmp_path):
    (tmp_path / "notes.symeig").write_text("let x \\in \\mathbb{R}\nassume x > 0\n")
    (path := tmp_path / "notes.md").write_text("So $|x| = x$.")

    assert "<code>x &gt; 0</code>" in Report(path).html.partition("</article>")[2]


MEASURE = """<iframe src="report.html" width="360" height="400" onload="
  const page = this.contentDocument, sign = page.querySelector('.sign.refuted'), text = page.querySelector('article');
  const card = page.getElementById(sign.getAttribute('popovertarget')), before = card.offsetHeight;
  page.querySelector('.slips a').click();
  sign.click();
  document.body.textContent = JSON.stringify({
    overflow: [page.documentElement, text, ...text.children].map(e => e.scrollWidth - e.clientWidth),
    card: [before, card.offsetHeight, card.getBoundingClientRect().right],
    top: sign.getBoundingClientRect().top, scrolled: this.contentWindow.scrollY,
    shapes: ['proved', 'refuted'].map(status => page.querySelector('.sign.' + status).textContent),
    colour: getComputedStyle(sign).color.match(/\\d+/g).map(Number),
  })"></iframe>"""


@needs_chromium
@pytest.mark.parametrize("dark", [False, True])
def test_on_a_phone_the_formulas_wrap_and_a_slip_leads_to_its_place(tmp_path, dark):
    Report(written(tmp_path, "paper.tex"))
    (tmp_path / "phone.html").write_text(MEASURE)
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
    flags += " --allow-file-access-from-files --dump-dom" + " --force-dark-mode" * dark
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "phone.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    measured = json.loads(re.search(r"<body>(.*)</body>", dom)[1])

    assert set(measured["overflow"]) == {0}
    assert measured["card"][0] == 0 and measured["card"][1] > 60 and measured["card"][2] <= 360
    assert measured["scrolled"] > 0 and 0 < measured["top"] < 400
    assert measured["shapes"] == ["✓=", "✗="]
    assert (min(measured["colour"]) > 100) == dark
