"""What symeig knows of LaTeX and its packages, since it reads no file outside the project."""

import re

from symeig.notation import glyphs
from symeig.notation.glyphs import ACCENTS, COMMAND_FOR, GREEK
from symeig.notation.tables import FUNCTION_NAMES
from symeig.read.text.tex import commands

DISPLAYS = (
    "equation|align|alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath|math|empheq"
    "|aligned|gathered|split"
)
# Names that LaTeX and amsmath define, which \providecommand therefore leaves alone.
STANDARD = frozenset({*ACCENTS, *COMMAND_FOR.values(), *GREEK}) | commands(
    """det exp log ln lg sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan max min sup inf lim arg dim
    ker deg gcd Pr Re Im sum prod int frac dfrac tfrac sqrt binom top bot cdot times le leq ge geq ne neq vec bar hat
    mathbf mathrm mathbb mathcal mathsf mathit boldsymbol operatorname text left right lVert rVert lvert rvert langle
    rangle label tag eqref ref nonumber notag quad qquad dots ldots cdots vdots ddots begin end [ ] ( ) \\ input
    include usepackage small footnotesize normalsize"""
)
# Files of a TeX distribution that documents input, and which hold no notation.
SYSTEM_FILES = re.compile(r"(glyphtounicode|xy|xypic|epsf|amssym|pdfcolor|psfig)(\.tex)?|[\w-]+\.(clo|def|cfg|fd)")

_DERIVATIVES = r"""
\NewDocumentCommand\dv{s o m g}{\IfValueTF{#2}
  {\IfValueTF{#4}{\frac{d^{#2}#3}{d#4^{#2}}}{\frac{d^{#2}}{d#3^{#2}}}}
  {\IfValueTF{#4}{\frac{d#3}{d#4}}{\frac{d}{d#3}}}}
\NewDocumentCommand\pdv{s o m g g}{\IfValueTF{#5}{\frac{\partial^2#3}{\partial#4\partial#5}}{\IfValueTF{#2}
  {\IfValueTF{#4}{\frac{\partial^{#2}#3}{\partial#4^{#2}}}{\frac{\partial^{#2}}{\partial#3^{#2}}}}
  {\IfValueTF{#4}{\frac{\partial#3}{\partial#4}}{\frac{\partial}{\partial#3}}}}}
\DeclarePairedDelimiter\norm\lVert\rVert \DeclarePairedDelimiter\abs\lvert\rvert
\NewDocumentCommand\vb{s m}{\mathbf{#2}} \def\grad{\nabla}
"""
# What these names mean nearly everywhere, for a document that gets them from a package out of reach.
CUSTOMARY = (
    rf"""{_DERIVATIVES}
\def\R{{\mathbb R}} \let\RR\R \let\reals\R \let\Reals\R \def\N{{\mathbb N}}
"""
    + r"""
\def\T{\top} \let\transpose\T \let\trans\T \let\tran\T \def\inv{^{-1}} \def\half{\frac12}
\def\mtx#1{\mathbf{#1}} \let\mat\mtx \let\matr\mtx \let\vect\mtx
\def\sgn{\operatorname{sgn}} \def\P{\Pr}
\def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}} \def\Id{I} \def\space{\;} \def\dd{d} \def\nn{} \def\eps{\epsilon}
"""
)
_PHYSICS = r"""
\let\derivative\dv \let\partialderivative\pdv \let\pderivative\pdv \let\absolutevalue\abs \let\gradient\grad
\let\vectorbold\vb \NewDocumentCommand\va{s m}{\vec{\mathbf{#2}}} \NewDocumentCommand\vu{s m}{\hat{\mathbf{#2}}}
\def\vdot{\cdot} \let\dotproduct\vdot \def\div{\divergence} \def\flatfrac#1#2{(#1)/(#2)}
\def\tr{\operatorname{tr}} \let\Tr\tr \let\trace\tr \let\Trace\tr
\NewDocumentCommand\dd{o g}{d\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}}
\NewDocumentCommand\qty{g}{\IfValueT{#1}{(#1)}} \let\quantity\qty
\DeclarePairedDelimiter\pqty() \DeclarePairedDelimiter\bqty() \DeclarePairedDelimiter\Bqty() \let\vqty\abs
\NewDocumentCommand\comm{s m m}{((#2)(#3)-(#3)(#2))} \let\commutator\comm
\NewDocumentCommand\acomm{s m m}{((#2)(#3)+(#3)(#2))} \let\anticommutator\acomm
\NewDocumentCommand\ip{s m g}{\langle#2,\IfValueTF{#3}{#3}{#2}\rangle} \let\innerproduct\ip \let\braket\ip
\def\pmqty#1{\begin{pmatrix}#1\end{pmatrix}} \let\bmqty\pmqty \def\vmqty#1{\begin{vmatrix}#1\end{vmatrix}}
\let\mdet\vmqty \NewDocumentCommand\mqty{s g o d() d||}{\IfValueTF{#2}{\begin{matrix}#2\end{matrix}}
  {\IfValueTF{#3}{\pmqty{#3}}{\IfValueTF{#4}{\pmqty{#4}}{\vmqty{#5}}}}}
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad} \let\qqtext\qq \def\qc{,\quad} \let\qcomma\qc
"""
_PHYSICS += "".join(rf"\def\q{word}{{\qq{{{word}}}}}" for word in ("and", "if", "for", "then", "since", "let", "or"))
_PHYSICS += "".join(  # \sin[2](x) is a square
    rf"\DeclareDocumentCommand\{name}{{o d()}}{{\primitive\{name}"
    r"\IfValueTF{#2}{\IfValueT{#1}{^{#1}}(#2)}{\IfValueT{#1}{[#1]}}}"
    for name in FUNCTION_NAMES
    if "\\" + name in glyphs.FUNCTIONS
)
PACKAGES = {"physics": _DERIVATIVES + _PHYSICS}
