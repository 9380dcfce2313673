"""Formulas and macros in TeX are found as TeX would find them."""

import pytest
from documents_kit import MATRICES, check, statuses

P, R, U = "proved", "refuted", "unread"


def tex(folder, text):
    return statuses(folder, text, MATRICES, "main.tex")


@pytest.mark.parametrize(
    "dead",
    [
        r"\iffalse \figure $1 = 2$ \fi",
        r"\iffalse \ifx a b \else \fi $1 = 2$ \fi",
        "\\iffalse % \\fi\n $1 \\iff 2$ $1 = 2$ \\fi",
        r"\iftrue \else $1 = 2$ \fi",
        r"\unless\iftrue $1 = 2$ \fi",
        r"\if0 $1 = 2$ \fi",
        r"\newif\ifdraft \ifdraft $1 = 2$ \fi",
        r"\newif\ifdraft \drafttrue \ifdraft \else $1 = 2$ \fi",
        r"\newif\ifdraft {\drafttrue} \ifdraft $1 = 2$ \fi",
        r"\def\level{1} \ifnum\level>1 $1 = 2$ \fi",
        r"\ifdefined\answers $1 = 2$ \fi",
        r"\newtoggle{long} \iftoggle{long}{$1 = 2$}{}",
        r"\newboolean{long} \setboolean{long}{true} \ifthenelse{\boolean{long}}{}{$1 = 2$}",
        r"\newcommand{\ignore}[1]{} \ignore{$1 = 2$}",
        r"\newif\iflong \newcommand{\aside}[1]{\iflong #1\fi} \aside{$1 = 2$}",
        r"\newcommand{\unused}{$1 = 2$}",
        r"\verb|$1 = 2$| \verb+%+ \lstinline[language=sh]{$PATH} \mintinline{sh}{$x} \url{a%20$}",
        r"\begin{verbatim} $1 = 2$ % \end{verbatim}",
        r"\begin {comment} $1 = 2$ \end{comment}",
        r"\excludecomment{answer} \begin{answer} $1 = 2$ \end{answer}",
        r"\newenvironment{draft}{\comment}{\endcomment} \begin{draft} $1 = 2$ \end{draft}",
        r"\NewEnviron{draft}{} \begin{draft} $1 = 2$ \end{draft}",
        r"\lstnewenvironment{shell}{}{} \begin{shell} $1 = 2$ \end{shell}",
        "\\iffalse\n% symeig: off\n\\fi",
        r"It costs \$5.",
    ],
)
def test_text_that_is_not_typeset_is_not_checked(tmp_path, dead):
    assert tex(tmp_path, dead + " $1 = 1$") == [P]


@pytest.mark.parametrize(
    "text",
    [
        r"\iffalse old \else $1 = 2$ \fi",
        r"\ifpdf $1 = 2$ \fi",
        r"\ifpdf \else $1 = 2$ \fi",
        r"$x,$$1 = 2$",
        r"\newcommand{\be}{\begin{equation}} \newcommand{\ee}{\end{equation}} \be 1 = 2 \ee",
        r"\def\[{\begin{equation}} \def\]{\end{equation}} \[ 1 = 2 \]",
        r"\newcommand{\eq}[2][]{\begin{align} #2 \label{#1} \end{align}} \eq[a]{1 &= 2}",
        r"\newcommand{\m}[1]{$#1$} \m{1 = 2}",
        r"\def\eq#1\qe{\[#1\]} \eq 1 = 2 \qe",
        r"\newenvironment{eq}[1]{\begin{equation}\label{#1}}{\end{equation}} \begin{eq}{a} 1 = 2 \end{eq}",
        r"\newenvironment{eq}{\equation}{\endequation} \begin{eq} 1 = 2 \end{eq}",
        r"\NewDocumentEnvironment{eq}{o}{\[\begin{aligned}}{\end{aligned}\]} \begin{eq} 1 &= 2 \end{eq}",
        r"\NewEnviron{eq}{\begin{align}\BODY\end{align}} \begin{eq} 1 &= 2 \end{eq}",
        r"\begin{empheq}[box=\fbox]{align} 1 &= 2 \end{empheq}",
        r"\begin{alignat}{2} 1 &= 2 \end{alignat}",
        "$1 = 2$ \\endinput\n$1 = 1$",
        "\\endinput $1 = 2$\n$1 = 1$",
        r"$1 = 2$ \end{document} $1 = 1$",
    ],
)
def test_a_formula_is_found_at_its_sign(tmp_path, text):
    (step,) = check(tmp_path, text, name="main.tex")
    assert (step.status, text[step.place.column - 1]) == (R, "=")


@pytest.mark.parametrize(
    "text",
    [
        r"\def\pair(#1,#2){#1 - #2} $\pair(5,3) = 2$",
        r"\def\upto#1\stop{(#1)} $2 \upto 1 + 2\stop = 6$",
        r"\def\a{1} \let\b\a \def\a{2} $\b = 1$",
        r"\def\a{1} \edef\b{\a} \def\a{2} $\b = 1$",
        r"\let\old\det \renewcommand{\det}{2 \old} $\det(A) = \old(A) + \old(A)$",
        r"\providecommand{\det}{\operatorname{tr}} $\det(AB) = \det(A) \det(B)$",
        r"\newcommand{\a}{1} \providecommand{\a}{2} $\a = 1$",
        r"\providecommand{\half}{2} $\half = 2$",
        r"\def\a{1} {\def\a{2}} $\a = 1$",
        r"\def\a{1} \begin{proof} \def\a{2} \end{proof} $\a = 1$",
        r"\def\a{1} \begingroup \def\a{2} \endgroup $\def\a{3}$ $\a = 1$",
        r"\def\a{1} {\gdef\a{2}} {\global\let\b\a} $\a + \b = 4$",
        r"\def\a{1} \AtBeginDocument{\def\a{2}} $\a = 2$",
        r"\newcommand{\set}[1]{\def\a{#1}} \set{1} \set{2} $\a = 2$",
        r"\expandafter\def\csname two\endcsname{2} $\two = 2$",
        r"$\det(AB) = \det(A) \det(B)$ \renewcommand{\det}{\operatorname{tr}}",
        r"\NewDocumentCommand{\f}{s O{2} m}{\IfBooleanTF{#1}{-}{} #3^{#2}} $\f{3} + \f*[3]{2} = 1$",
        r"\NewDocumentCommand{\f}{m o}{#1 \IfNoValueF{#2}{+ #2}} $\f{1}[2] = \f{3}$",
        r"\DeclarePairedDelimiterX{\inner}[2]{\langle}{\rangle}{#1, #2} $\inner*{x}{w} = x^T w$",
        r"\newenvironment{m}{\begin{bmatrix}}{\end{bmatrix}} $\det \begin{m} 1 & 0 \\ 0 & 2 \end{m} = 2$",
        r"\def\two{\ifmmode 2\else $2$\fi} $\two = 2 \iffalse + 1 \fi$",
        r"\ifdefined\a \def\a{1} \else \def\a{2} \fi $\a = 2$",
        r"\usepackage{bm,physics} $\dv{\lambda} \lambda^3 = \dv[2]{\lambda^4}{\lambda} / 4$",
        r"\usepackage{physics} $\comm{A}{B} = \qty(AB - BA)$",
        r"\usepackage{physics} $\mqty[1 & 2] \mqty(3 \\ 4) = 11$",
        r"\[ \begin{aligned} [A + B] A &= A^2 + BA \end{aligned} \]",
        r"\[ \begin{multlined}[b][5cm] \color[rgb]{0,0,1} 1 + \smash[t]{2} \\ = \cfrac[l]{6}{2} \end{multlined} \]",
        r"$12{,}500 = 10\,000 + 2500$",
    ],
)
def test_a_macro_has_the_meaning_that_tex_gives_it(tmp_path, text):
    assert tex(tmp_path, text) == [P]


def test_a_mixed_derivative_is_by_both_variables(tmp_path):
    text = r"\usepackage{physics} \[\pdv{(s^2 r)}{s}{r} = 2s\] \[\pdv{s}{s}{r} = r\]"
    assert statuses(tmp_path, text, r"let r, s \in \mathbb{R}", "main.tex") == [P, R]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\ifpdf \def\a{1} \else \def\a{2} \fi $\a = 2$", "only TeX"),
        (r"$1 = \ifdim\hsize>1pt 1 \else 2 \fi$", "only TeX"),
        (r"\def\pair(#1){#1} $\pair 1 = 1$", "does not match"),
        (r"\NewDocumentCommand{\a}{v}{#1} $\a|1| = 1$", "type `v`"),
        (r"\def\a{\a\[} \a", "without end"),
        (r"\[ 1 = 2", r"`\]` is missing"),
        ("$1 = 2\n\n", "`$` is missing"),
        (r"\iffalse", r"`\fi` is missing"),
        (r"\newcommand{\a}{", "`}` is missing"),
        (r"$8\,[\text{km}] = 8\,[\text{m}]$", "km"),
        (r"$\sum_{\begin{subarray}{l} i < j \\ j < 3 \end{subarray}} x_i = 0$", "range"),
    ],
)
def test_what_cannot_be_read_costs_one_step(tmp_path, text, cause):
    unread, after = check(tmp_path, text + r" \[ 1 = 1 \]", MATRICES, "main.tex")
    assert (unread.status, after.status) == (U, P)
    assert cause in unread.verdict.reason


@pytest.mark.parametrize("place", ["document.tidied", "document.chains", "steps.judging.parse"])
def test_a_fault_in_the_reader_costs_one_step(tmp_path, monkeypatch, place):
    from pkgutil import resolve_name

    original = resolve_name(target := f"symeig.read.{place}")
    monkeypatch.setattr(target, lambda run, **rest: 1 / 0 if run[0].text == "7" else original(run, **rest))
    assert statuses(tmp_path, "$7 = 7$, $1 = 1$") == [U, P]
