"""What a sentence only mentions, doubts, or shows as an error is neither a hypothesis nor a slip."""

import re

import pytest
from documents_kit import check

# Each is «plain¦changed». The last step follows from the plain form only.
_CHANGED = r"""
«Suppose¦We wish» $A$ «is¦were» symmetric. Then $$x^TAy = y^TAx.$$
«Note¦It seems» that $A$ is symmetric. Then $$x^TAy = y^TAx.$$
«Here¦Perhaps» $A$ is symmetric. Then $$x^TAy = y^TAx.$$
«Recall¦A referee believes» that $AB = BA$. Then $$(A + B)^2 = A^2 + 2AB + B^2.$$
Suppose «¦that one of» $a, b > 0$. Then $$\sqrt{a^2} = a.$$
Suppose «¦at least one of» $A$ and $B$ «are¦is» symmetric. Then $$x^TBy = y^TBx.$$
«All points have¦The support vectors have» $x_i > 0$. Then $$\sum_{i=1}^n x_i \ge 0.$$
«All points have¦Outliers have» $r_i > 1$. Then $$\sum_{i=1}^n r_i \ge 0.$$
«Let¦The case» $x = 0$«¦ is trivial». Then $$x^TAx = 0.$$
If $x = 0$«,¦ there is nothing to prove.» «then¦Then» $$x^TAx = 0.$$
«Let¦A common choice is» $\beta = 1$. Then $$\beta^2 + \gamma = 1 + \gamma.$$
«Let¦The point» $x = 0$«¦ is feasible». Then $$x^TAx = 0.$$
Let $S$ be «a¦the» covariance matrix«¦'s derivative». Then $$x^TSx \ge 0.$$
«Suppose¦The factor multiplying» $a$ is positive. Then $$\sqrt{a^2} = a.$$
«Suppose¦The squared» $a$ is positive. Then $$\sqrt{a^2} = a.$$
Suppose «¦the sum of» $a$ and $b$ «are¦is» positive. Then $$\sqrt{b^2} = b.$$
Let $S$ be a «¦masked» covariance matrix. Then $$x^TSx \ge 0.$$
Let $Q$ be an orthogonal matrix«¦, scaled by two». Then $$\|Qx\|^2 = \|x\|^2.$$
Let $Q$ be an orthogonal matrix«¦ with one entry changed». Then $$\|Qx\|^2 = \|x\|^2.$$
Let $S$ be the «¦negative» covariance matrix. Then $$x^TSx \ge 0.$$
Let $A$ be «¦(skew-)»symmetric. Then $$x^TAy = y^TAx.$$
Let $a$ be positive«¦/negative». Then $$\sqrt{a^2} = a.$$
Let $A$ be symmetric«¦ before we add noise». Then $$x^TAy = y^TAx.$$
«¦~~»Let $A$ be symmetric.«¦~~» Then $$x^TAy = y^TAx.$$
«¦<del>»Let $A$ be symmetric.«¦</del>» Then $$x^TAy = y^TAx.$$
\section{Forms} «¦\sout{»Let $A$ be symmetric.«¦}» Then $$x^TAy = y^TAx.$$
«Suppose¦They commute if» $AB = BA$. So $$(A + B)^2 = A^2 + 2AB + B^2.$$
Let $Q$ be orthogonal«¦ plus a small term». Then $$\|Qx\|^2 = \|x\|^2.$$
For «numbers¦quaternions», $$pq = qp.$$
Let $A$ be symmetric. «¦Now consider a different $A$.» Then $$x^TAy = y^TAx.$$
Let $A$ be symmetric. «Then¦Even without this,» $$x^TAy = y^TAx.$$
Let $A$ be symmetric. For every square matrix«¦,» «$B$,¦» $$x^TABy = y^TB^TAx.$$
Let $A$ be symmetric. We have $$x^TAy = y^TAx.$$ This «uses¦does not use» the symmetry.
Let $A$ be symmetric. We have $$x^TAy = y^TAx \quad \forall «x¦A».$$
Let $a > 0$. We have $\sqrt{a^2b^2} = a|b|$ for every real $«b¦a»$.
Let $n = 2$. «Then¦For larger $n$» we have $$n^2 = 2n.$$
Let $\lambda = 0$. «Then¦As we increase $\lambda$,» $$(X^TX + \lambda I)w = X^TXw.$$
«Let¦Until now» $b = 0$. We now add a bias. Then $$Wx + b = Wx.$$
Let $a > 0$. «¦Now take the opposite case.» Then $$\sqrt{a^2} = a.$$
Let $A$ be symmetric. «¦Next we drop the symmetry.» Then $$x^TAy = y^TAx.$$
Suppose «¦det» $A = I$. Then $$Ax = x.$$
Suppose «¦log» $a = 1$. Then $$a b = b.$$
Let $y = Ax$«¦ plus noise». Then $$y^Ty = x^TA^TAx.$$
Let $y = a$«¦ divided by two». Then $$y^2 = a^2.$$
Let $y = a$«¦ + $b$». Then $$y^2 = a^2.$$
Let $y = a$«¦²». Then $$2y = 2a.$$
Let $n = 5$«¦ or more». Then $$2n = 10.$$
Let $P$ be symmetric. Then $$P^T «¦+ P^{T+1}» = P «¦+ P^{T+1}».$$
«Suppose¦Since» $\det(A + B) = \det A + \det B$. Then $$2\det(A + B) = 2\det A + 2\det B.$$
Without loss of generality, «¦we cannot» assume $a > 0$. Then $$\sqrt{a^2} = a.$$
Let $a$ be positive«¦ on average». Then $$\sqrt{a^2} = a.$$
Let $n = 5$«¦--$10$». Then $$2n = 10.$$
Let $p = 5$«¦\%». Then $$2p = 10.$$
Let $p = 5$«¦ percent». Then $$2p = 10.$$
\section{Forms} «¦\begin{figure}\caption{»Here $A$ is symmetric.«¦}\end{figure}» Then $$x^TAy = y^TAx.$$
«Let¦So far we had» $b = 0$. The layer computes $$Wx + b = Wx.$$
«Here¦In the last chapter» $A$ «is¦was» symmetric. We have $$x^TAy = y^TAx.$$
«We¦Most textbooks» assume that $A$ is symmetric. We have $$x^TAy = y^TAx.$$
«Like the authors we¦The authors» assume that $A$ is symmetric. We have $$x^TAy = y^TAx.$$
«¦TODO: »Assume $A$ is symmetric.¶We have $$x^TAy = y^TAx.$$
Let $A$ be symmetric. After «transposing¦pivoting», $$x^TAy = y^TAx.$$
Assume first that $A$ is symmetric. «Then¦For the remaining case,» $$x^TAy = y^TAx.$$
Without friction, $c = 0$. «Then¦With friction,» $$ma + cv = ma.$$
Let $a > 0$. We have $$\sqrt{a^2}x = ax, \quad «x¦a» \in \mathbb{R}.$$
«We have¦Let $e^{(t)}$ be the error. Then» $$e^{(«-¦»t)} > 0.$$
Let $a > 0$. For $«x¦a» \in \mathbb{R}$ we have $$\sqrt{a^2}x = ax.$$
\section{A} Let $A$ be square.«¦\footnote{» Suppose $A$ is symmetric. All is easy.«¦}» We get $$x^TAy = y^TAx.$$
\section{A} Take $a$.\footnote{«We assume¦Some take» $a = 0$.} Then $$x + ay = x.$$
\section{A} Take $a$.\footnote{«We assume¦Least squares has» $a = 0$.} Then $$x + ay = x.$$
\section{A} Take $a$.\footnote{Suppose $a > 0$.«¦}» Then $|a| = a$.«}¦»
Take $a$. «¦(»If $a > 0$, this is easier.«¦)» Then $$|a| = a.$$
Take $a$«. If¦ (if» $a > 0$, this is easier«¦)». Then $$|a| = a.$$
Take $a$.«¦^[» If $a > 0$, this is easier.«¦]» Then $$|a| = a.$$
Take $a$ («i.e.,¦say» $a = 1$). Then $$ax = x.$$
Take $a$ («here¦think of» $a = 1$). Then $$ax = x.$$
Take $a$ ($a = 0$«¦ gives least squares»). Then $$x + ay = x.$$
Take $a$ (see [the notes](notes.md)«).¦.» Take $a = 0$.«¦)» Then $$x + ay = x.$$
We work on (0,1]. «¦(»Take $a = 0$.«¦)» Then $$x + ay = x.$$
«Take¦![The flow for» $a = 0$«.¦](flow.png)»¶We get $$x + ay = x.$$
In «this section¦the appendix» we assume that $A$ is symmetric. We have $$x^TAy = y^TAx.$$
In «this section¦Section 5» we assume that $A$ is symmetric. We have $$x^TAy = y^TAx.$$
«As shown in¦In» the appendix, $A$ is symmetric. We have $$x^TAy = y^TAx.$$
«We¦Later we will» take $a = 0$. We get $$x + ay = x.$$
Let $P$ be symmetric. «Then¦After $T$ steps,» $$P^T = P.$$
The «transpose¦$T$-th power» of a product is $$(AB)^T = B^TA^T.$$
Let $A$ be symmetric and $x_{t+1} = Ax_t$. Then $x_T = A^Tx_0$. So $$A^«\top¦T» = A.$$
After $T$ steps, $$«(X^TX)^T = X^TX¦(X^Tw)^\top = w^\top X».$$
Let $C$ be the «state¦state-measurement» covariance. Then $$x^TCx \ge 0.$$
"""

# Each is «plain¦changed». The plain form is a slip, and the other shows it as one.
_EXHIBITS = r"""
«We have¦A student wrote» $$(AB)^T = A^TB^T.$$ «¦Find the error.»
«We have¦The bug was» $$(AB)^T = A^TB^T.$$
«We have¦Spot the error:» $$(AB)^T = A^TB^T.$$
«We have¦Find the flaw in» $$(AB)^T = A^TB^T.$$
«We have¦A common error is» $$(AB)^{-1} = A^{-1}B^{-1}.$$
«We have¦Beware of» $$(AB)^{-1} = A^{-1}B^{-1}.$$
«We have¦The first printing had a typo,» $$(AB)^T = A^TB^T.$$
«We have¦The misprint reads» $$(AB)^T = A^TB^T.$$
«We have¦The erroneous formula is» $$(AB)^T = A^TB^T.$$
«We have¦Here is a bogus proof:» $$(a + b)^2 = a^2 + ab + b^2.$$
«We have¦One would expect» $$(AB)^T = A^TB^T.$$
We have $$(AB)^T = A^TB^T.$$ This is «useful¦wrong».
We have $$(AB)^T = A^TB^T.$$ «This is well known¦But this is false in general».
We have $$(AB)^T = A^TB^T.$$ «Next comes the inverse¦Where is the mistake»«.¦?»
«We have:¦Which of the following hold?»¶1. $$(AB)^T = B^TA^T$$¶2. $$(AB)^{-1} = A^{-1}B^{-1}$$
«We have:¦Decide which of these are true:»¶- $$(AB)^T = B^TA^T$$¶- $$(AB)^{-1} = A^{-1}B^{-1}$$
# «Rules¦Common mistakes»¶$$(AB)^T = A^TB^T$$¶$$(AB)^{-1} = A^{-1}B^{-1}$$
Page 12: $(AB)^T = A^TB^T$ «and¦should be» $(AB)^T = B^TA^T$.
«We have¦Change» $(AB)^T = A^TB^T$ «and¦to» $(AB)^T = B^TA^T$.
# «Rules¦Errata»¶- Page 12: $(AB)^T = A^TB^T$
«¦❌ »$$(AB)^T = A^TB^T$$
$$(AB)^T = A^TB^T$$«¦ ✗»
$$(AB)^T = A^TB^T «¦\quad \text{(wrong!)}»$$
$$(AB)^T = A^TB^T «¦\qquad \text{FALSE}»$$
**Exercise.** «We have¦For which $A$ and $B$ is» $$(AB)^T = A^TB^T$$
«We have¦Under what conditions do we have» $$(AB)^{-1} = A^{-1}B^{-1}$$
«The rules¦Select the correct one».¶A. $$(AB)^T = B^TA^T$$¶B. $$(AB)^T = A^TB^T$$
«The rules¦Mark each as true or false».¶(a) $$(AB)^T = A^TB^T$$¶(b) $$(AB)^{-1} = A^{-1}B^{-1}$$
"""

# Each is «plain¦changed». The plain form is a slip, and the other gives a reason for it.
_REASONS = r"""
$$\|a + b\|^2 = a^Ta + 2«a^Tb¦\underbrace{a^Tb}_{=0}» + b^Tb = a^Ta + b^Tb$$
$$\|a + b\|^2 = a^Ta + 2«a^Tb¦\underbrace{a^Tb}_0» + b^Tb = a^Ta + b^Tb$$
$$\|a + b\|^2 = a^Ta + «2a^Tb¦\cancelto{0}{2a^Tb}» + b^Tb = a^Ta + b^Tb$$
$$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb «=¦\overset{a^Tb = 0}{=}» a^Ta + b^Tb$$
$$\|a + b\|^2 = a^Ta + 2\underbrace{a^Tb}_{=0} + b^Tb = a^Ta + b^Tb = a^Ta «-¦+» b^Tb$$
$$\|a + b\|^2 = a^Ta + «2a^Tb¦\underbrace{2a^Tb}_{\text{zero}}» + b^Tb$$ $$= a^Ta + b^Tb$$
$$\|a + b\|^2 = a^Ta + «2a^Tb¦\underbrace{2a^Tb}_{\le 0}» + b^Tb \le a^Ta + b^Tb$$
$$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb «=¦\overset{\text{orth.}}{=}» a^Ta + b^Tb$$
$$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb = a^Ta + b^Tb \tag{«3¦orthogonality»}$$
$$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb = a^Ta + b^Tb «¦\quad (a \perp b)»$$
$$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb = a^Ta + b^Tb.$$ The «result is useful¦middle term is zero».
$$(A + B)^2 = A^2 + AB + BA + B^2 «=¦\overset{\text{comm.}}{=}» A^2 + 2AB + B^2$$
$$(A + B)^2 = A^2 + AB + BA + B^2 = A^2 + 2AB + B^2.$$ The two matrices «do not ¦»commute.
$$x^T(A + A^T)x + y^T(A + A^T)x «=¦\overset{\text{sym}}{=}» 2x^TAx + 2y^TAx$$
Let $A$ and $B$ «be square¦have the same eigenvectors». Then $$(AB)^{-1} = A^{-1}B^{-1}.$$
$$\|x - y\|^2 = \|x\|^2 - 2x^Ty + \|y\|^2 = 2 - 2x^Ty.$$ Both embeddings are «learnt¦normalised».
«We have¦Keeping only the terms with $w$,» $$\|y - Xw\|^2 = w^TX^TXw - 2y^TXw.$$
«Expanding¦The Pythagorean theorem» gives $$\|x + y\|^2 = \|x\|^2 + \|y\|^2.$$
By «linearity¦the constraint», $$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb = a^Ta + b^Tb.$$
«Expanding¦Using \eqref{eq:normal}», $$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb = a^Ta + b^Tb.$$
«We expand the norm¦The residual is orthogonal to the fit». Hence $$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb = a^Ta + b^Tb.$$
$$\|a + b\|^2 = a^Ta + 2a^Tb + b^Tb = a^Ta + b^Tb.$$ The last equality follows from «algebra¦Lemma 2».
$$\nabla_w \|Xw - y\|^2 = X^T(Xw - y).$$ We ignore the «bias for now¦factor of two».
«Differentiating¦Redefining $\lambda$», $$\nabla_w (\|Xw - y\|^2 + \lambda\|w\|^2) = 2X^T(Xw - y) + \lambda w.$$
We have $f = (a - b)^2 + a$. «Rearranging¦Swapping $a$ and $b$» gives $$f = (a - b)^2 + b.$$
«Differentiating¦With a new $\lambda$», $$\nabla_w (\|Xw - y\|^2 + \lambda\|w\|^2) = 2X^T(Xw - y) + \lambda w.$$
Let $r$ be «a vector¦the residual». Then $$\|y\|^2 = \|Xw - r\|^2 = \|Xw\|^2 + \|r\|^2.$$
The «gradient¦semi-gradient» is $$\frac{d}{dw} \frac12 (r + wz - wx)^2 = -(r + wz - wx)x.$$
«We have¦For scalars,» $$(AB)^{-1} = A^{-1}B^{-1}.$$
«We have¦For diagonal matrices,» $$(AB)^{-1} = A^{-1}B^{-1}.$$
«We have¦In one dimension this becomes» $$(AB)^{-1} = A^{-1}B^{-1}.$$
"""

# The words of an error are about something else.
_STILL_SLIPS = r"""
The squared error is $$\|Ax - b\|^2 = x^TA^TAx + 2b^TAx + b^Tb.$$
To find the error covariance we use $$(AB)^T = A^TB^T.$$
We have $$(AB)^T = A^TB^T.$$ A false positive costs more.
We have $$(AB)^T = A^TB^T.$$ What about the inverse?
We have $$(AB)^T = A^TB^T.$$ The converse is false.
We have $$(AB)^T = A^TB^T.$$ It is wrong to forget the order.
A naive implementation is slow.¶- For the transpose we have $$(AB)^T = A^TB^T$$
We have $$(AB)^T = A^TB^T.$$ This is not a mistake.
For real numbers $a$ and $b$ we have $$(a + b)^2 = a^2 + ab + b^2.$$
For real numbers $a, b$ we have $$(a + b)^2 = a^2 + ab + b^2.$$
The transpose should be $(AB)^T = A^TB^T$.
With the product rule we get $$\frac{d}{dx} x e^x = e^x - xe^x.$$
In the last section we found $$\nabla_w \|Xw - y\|^2 = 2X^T(Xw + y).$$
# A naive estimator¶We have $$(AB)^T = A^TB^T.$$
# Errors in variables¶We have $$(AB)^T = A^TB^T.$$
# Common mistakes¶Mind the order.¶# Rules¶We have $$(AB)^T = A^TB^T.$$
Which of the following hold?¶- $AB = BA$¶- $A^T = A$¶In any case we have $$(CD)^T = C^TD^T.$$
"""


def _lines(table):
    return pytest.mark.parametrize("text", table.strip().splitlines())


def _statuses(folder, text, form=""):
    text = re.sub("«(.*?)¦(.*?)»", form, text).replace("¶", "\n\n")
    return [step.status for step in check(folder, text, name="notes.tex" if r"\section" in text else "notes.md")]


def _has_slip(statuses):
    return "refuted" in statuses or "ill-formed" in statuses


@_lines(_CHANGED)
def test_words_that_change_a_hypothesis_leave_no_proof_from_it(tmp_path, text):
    assert _statuses(tmp_path, text, r"\1")[-1] == "proved"
    assert _statuses(tmp_path, text, r"\2")[-1] != "proved"


@_lines(_EXHIBITS + _REASONS.lstrip())
def test_what_is_shown_as_an_error_or_given_a_reason_is_no_slip(tmp_path, text):
    assert _has_slip(_statuses(tmp_path, text, r"\1"))
    assert not _has_slip(_statuses(tmp_path, text, r"\2"))


@_lines(_STILL_SLIPS)
def test_talk_of_other_errors_hides_no_slip(tmp_path, text):
    assert _has_slip(_statuses(tmp_path, text))
