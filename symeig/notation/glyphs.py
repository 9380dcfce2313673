"""Every LaTeX command that symeig will print, with its Unicode form. All are in LaTeX, amsmath or amssymb."""


def _commands(table: str) -> dict[str, str]:
    words = table.split()
    return {"\\" + name: glyph for name, glyph in zip(words[::2], words[1::2], strict=True)}


GREEK = _commands(
    """alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ
    lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ
    psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω ell ℓ"""
)
BINARY = {"+": "+", "-": "−"} | _commands(
    """pm ± mp ∓ times × cdot · div ÷ circ ∘ odot ⊙ otimes ⊗ oplus ⊕ cup ∪ cap ∩ setminus ∖ wedge ∧ land ∧
    vee ∨ lor ∨ bullet • oslash ⊘"""
)
RELATIONS = {"=": "=", "<": "<", ">": ">"} | _commands(
    """le ≤ leq ≤ leqslant ⩽ ge ≥ geq ≥ geqslant ⩾ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ simeq ≃ cong ≅ propto ∝
    ll ≪ gg ≫ prec ≺ succ ≻ preceq ⪯ succeq ⪰ in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ perp ⟂
    parallel ∥ mid ∣ to → rightarrow → gets ← leftarrow ← leftrightarrow ↔ mapsto ↦ Rightarrow ⇒ Leftarrow ⇐
    Leftrightarrow ⇔ implies ⟹ Longrightarrow ⟹ impliedby ⟸ iff ⟺ Longleftrightarrow ⟺ longrightarrow ⟶
    triangleq ≜ doteq ≐ uparrow ↑ downarrow ↓ lesssim ≲ gtrsim ≳ therefore ∴"""
)
BIG_OPERATORS = _commands("sum Σ prod Π int ∫ iint ∬ oint ∮ bigcup ⋃ bigcap ⋂ bigoplus ⨁ bigotimes ⨂")
OPENING = {"(": "(", "[": "["} | _commands("{ { langle ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖")
CLOSING = {")": ")", "]": "]"} | _commands("} } rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖")
DELIMITERS = OPENING | CLOSING | {"|": "|", "/": "/"} | _commands("| ‖ vert | Vert ‖")
SPACES = {r"\,": " ", r"\:": " ", r"\;": " ", "\\ ": " ", r"\!": "", r"\quad": " ", r"\qquad": " "}
_FUNCTION_NAMES = """arccos arcsin arctan arg cos cosh cot csc deg det dim exp gcd inf ker lg lim liminf limsup ln log
    max min Pr sec sin sinh sup tan tanh"""
FUNCTIONS = {"\\" + name: name for name in _FUNCTION_NAMES.split()}
_OTHERS = _commands(
    r"""infty ∞ partial ∂ nabla ∇ top ⊤ intercal ⊺ bot ⊥ prime ′ star ⋆ ast ∗ dagger † ldots … dots … cdots ⋯ vdots ⋮
    ddots ⋱ forall ∀ exists ∃ neg ¬ lnot ¬ emptyset ∅ varnothing ∅ hbar ℏ Re ℜ Im ℑ angle ∠ triangle △ square □
    blacksquare ■ checkmark ✓ surd √ imath ı jmath ȷ aleph ℵ sharp ♯ flat ♭ colon : backslash \ % % & & # # $ $ _ _"""
)
GLYPHS = GREEK | RELATIONS | BINARY | DELIMITERS | SPACES | FUNCTIONS | _OTHERS
COMMAND_FOR = {glyph: name for name, glyph in reversed((GLYPHS | BIG_OPERATORS).items()) if not glyph.isascii()}
COMMAND_FOR |= {"∑": r"\sum", "∏": r"\prod", "µ": r"\mu", "∆": r"\Delta", "⋅": r"\cdot", "–": "-"}
GLYPHS |= BIG_OPERATORS

ACCENTS = _commands(
    "hat \u0302 widehat \u0302 bar \u0304 overline \u0305 tilde \u0303 widetilde \u0303 dot \u0307 ddot \u0308 "
    "vec \u20d7 check \u030c breve \u0306 acute \u0301 grave \u0300 underline \u0332"
)
FONTS = frozenset(
    "\\" + name for name in ("mathbf", "mathrm", "mathit", "mathsf", "mathtt", "mathcal", "mathbb", "mathfrak")
) | {r"\boldsymbol"}
BLACKBOARD = dict(zip("CNQRZEP", "ℂℕℚℝℤ𝔼ℙ", strict=True))
SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzTH⊤⊺*∗⋆†′",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᴴᵀᵀ***†′",
        strict=True,
    )
)
SUBSCRIPTS = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
VULGAR_FRACTIONS = {("1", "2"): "½", ("1", "3"): "⅓", ("2", "3"): "⅔", ("1", "4"): "¼", ("3", "4"): "¾"}
