"""A term in LaTeX as one of many authors might type it. It shares no code with symeig's own printer."""

from itertools import pairwise

from symeig.core.counts import linear, total
from symeig.core.symbols import matrix
from symeig.core.term import ONE

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a text holds together
HABITS = {
    "transpose": ("T", r"\top", r"{\mathsf{T}}", r"\intercal", r"{\mathrm T}"),
    "adjoint": ("H", r"{\mathsf{H}}", "*"),
    "brackets": ("(%s)", r"\left(%s\right)", r"\bigl(%s\bigr)"),
    "norm": (r"\|%s\|", r"\lVert %s \rVert", r"\left\|%s\right\|", "||%s||"),
    "bold": ("%s", "%s", r"\mathbf{%s}", r"\boldsymbol{%s}"),
    "word": (r"\operatorname{%s}", r"\mathrm{%s}", r"\text{%s}"),
    "times": (" ", " ", r"\,"),
    "hadamard": (r"\odot", r"\circ"),
    "matrix": ("bmatrix", "pmatrix"),
}
SIGNS = {"eq": ["="], "ne": [r"\ne", r"\neq"], "lt": ["<"], "gt": [">"]}
SIGNS |= {"le": [r"\le", r"\leq", r"\leqslant"], "ge": [r"\ge", r"\geq"]}
COMMANDS = {name: "\\" + name for name in ("det", "exp", "log", "sin", "cos", "sinh", "cosh", "tanh", "arctan")}
COMMANDS |= {"largest_eigenvalue": r"\lambda_{\max}", "smallest_eigenvalue": r"\lambda_{\min}"}
COMMANDS |= {"largest_singular_value": r"\sigma_{\max}", "smallest_singular_value": r"\sigma_{\min}"}
WORDS = {"trace": "tr", "adjugate": "adj", "re": "Re", "im": "Im", "row_softmax": "softmax"}
WORDS |= {name: name for name in ("rank", "vec", "diag", "softmax")}
NORMS = {"norm_1": "_1", "norm_2": "_2", "norm_inf": r"_\infty", "norm_max": r"_{\max}", "norm_nuclear": "_*"}


class Unprintable(Exception):
    """There is no usual way to write it."""


class Author:
    def __init__(self, rng):
        self.rng = rng
        self.habit = {topic: rng.choice(ways) for topic, ways in HABITS.items()}
        self.symbols = {}  # those that were written, with their names
        self.indices = {}

    def name(self, symbol):
        if symbol not in self.symbols:
            letter = symbol.name
            if len(letter) > 1:
                spare = "cs" if symbol.is_scalar else "rz" if symbol.columns is ONE else "GKLRUVW"
                letter = self._unused(
                    spare, " ".join(self.symbols.values()).replace("}", " ").replace("{", " ").split()
                )
            self.symbols[symbol] = letter if symbol.is_scalar else self.habit["bold"] % letter
        return self.symbols[symbol]

    def _unused(self, letters, taken):
        if not (free := [letter for letter in letters if letter not in taken]):
            raise Unprintable
        return free[0]

    def letter(self, index):
        if index not in self.indices:
            self.indices[index] = self._unused("ijlq", self.indices.values())
        return self.indices[index]

    def count(self, term, offset=0):
        """Indices count from 0 in a term, and from 1 on the page."""
        form = dict(linear(total(term)))
        constant = form.pop(ONE, 0) + offset - sum(weight for key, weight in form.items() if key.op == "index")
        names = {key: self.letter(key) if key.op == "index" else self(key) for key in form}
        parts = [f"{weight:+}".replace("+1", "+").replace("-1", "-") + names[key] for key, weight in form.items()]
        return ("".join(parts) + f"{constant:+}" * bool(constant)).removeprefix("+") or "0"

    def __call__(self, term, level=SUM):
        text, own = self._written(term)
        return text if own >= level else self.habit["brackets"] % text

    def relation(self, formula):
        if formula.op not in SIGNS:
            raise Unprintable
        return self(formula.args[0]), self.rng.choice(SIGNS[formula.op]), self(formula.args[1])

    def _ranged(self, sign, index, body):
        end, outside = self.count(index.args[0]), dict(self.indices)
        letter = self._unused("ijlq", self.indices.values())
        self.indices[index] = letter
        inside = self(body, PRODUCT if sign == r"\sum" else POWER)
        self.indices = outside | {key: own for key, own in self.indices.items() if key is not index}
        if len(set(self.indices.values())) < len(self.indices):
            raise Unprintable
        ends = rf"_{{1 \le {letter} \le {end}}}" if sign in (r"\max", r"\min") else f"_{{{letter}=1}}^{{{end}}}"
        return f"{sign}{ends} {inside}", SUM

    def _product(self, factors):
        text = self(factors[0], PRODUCT if factors[0].op == "mul" and not factors[0].is_scalar else POWER)
        for before, factor in pairwise(factors):
            own = self(factor, POWER)
            needs_dot = own[0].isdigit() or (own.startswith(r"\frac") and text[-1].isdigit())
            has_dot = needs_dot or (before.is_scalar and self.rng.random() < 0.2)
            text += (r" \cdot " if has_dot else self.habit["times"]) + own
        return text, PRODUCT

    def _raised(self, base, script):
        return f"{self(base, ATOM)}^{script}", POWER

    def _part(self, whole, top, rows, left, columns):
        spans = [(top, rows, whole.rows), (left, columns, whole.columns)]
        if whole.is_symbol and ONE in whole.shape and self.name(whole) != whole.name:
            raise Unprintable  # a bold letter with an index is one of many vectors
        if whole.is_scalar or any(length is not ONE and length is not side for _, length, side in spans):
            raise Unprintable
        slots = [self.count(first, 1) if length is ONE else ":" for first, length, side in spans if side is not ONE]
        script = ("" if all(map(str.isalpha, slots)) and self.rng.random() < 0.7 else ",").join(slots)
        return f"{self(whole, ATOM)}_{{{script}}}", PRODUCT if ":" in slots else POWER

    def _written(self, term):
        choice, habit = self.rng.choice, self.habit
        call = habit["brackets"].__mod__
        match term.op, term.args:
            case "number", _:
                value = term.data
                text = rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
                text = str(abs(value)) if value.denominator == 1 else text
                return ("-" + text, SUM) if value < 0 else (text, ATOM if value.denominator == 1 else POWER)
            case "real" | "size" | "natural", _:
                return self.name(term), ATOM
            case "named", _ if term.name in "Zz" and term is matrix(term.name, *term.shape, complex=True):
                return self.name(term), ATOM
            case "named", (meaning, *_):
                return self._written(meaning)
            case "index", _:
                return self.count(term), SUM
            case "pi", _:
                return r"\pi ", ATOM
            case "identity", (side,) if side is not ONE:
                return f"I_{{{self.count(side)}}}", POWER
            case "ones", (side, columns) if columns is ONE is not side:
                return rf"\mathbf{{1}}_{{{self.count(side)}}}", POWER
            case "zeros", _:
                return "0", ATOM
            case "add", (first, *others):
                signed = (
                    f" - {self(a.args[0], PRODUCT)}" if a.op == "neg" else f" + {self(a, PRODUCT)}" for a in others
                )
                return self(first, SUM if first.op in ("add", "neg") else PRODUCT) + "".join(signed), SUM
            case "neg", (a,):
                return "-" + self(a, PRODUCT), SUM
            case "mul", factors:
                return self._product(factors)
            case "div", (a, b) if self.rng.random() < 0.7:
                return rf"\frac{{{self(a)}}}{{{self(b)}}}", POWER
            case "div", (a, b):
                return f"{self(a, PRODUCT)} / {self(b, POWER)}", SUM
            case "hadamard" | "kronecker", (a, b) if not (a.is_scalar or b.is_scalar):
                sign = habit["hadamard"] if term.op == "hadamard" else r"\otimes"
                return f"{self(a, POWER)} {sign} {self(b, POWER)}", SUM
            case "adjoint", (a,) if not a.is_complex:
                return self._written(a.T)
            case "transpose" | "adjoint", (a,):
                return (
                    self._written(a)
                    if a.is_scalar and term.op == "transpose"
                    else self._raised(a, habit[term.op] + " ")
                )
            case "inverse" | "pinv", (a,) if term.op == "inverse" or ONE not in a.shape:
                return self._raised(a, "{-1}" if term.op == "inverse" else "+")
            case "power", (a, b):
                return self._raised(a, f"{{{self(b)}}}")
            case "conj", (a,) if a.is_complex:
                return rf"\overline{{{self(a)}}}", ATOM
            case "sqrt", (a,):
                return rf"\sqrt{{{self(a)}}}", POWER
            case "exp", (a,) if self.rng.random() < 0.5:
                return f"e^{{{self(a)}}}", POWER
            case "abs", (a,):
                return choice((r"\left|%s\right|", r"\lvert %s \rvert ")) % self(a), ATOM
            case "norm", (a,):
                script = choice(("", "_2")) if ONE in a.shape else "_F"
                return habit["norm"] % self(a) + script + " ", ATOM
            case op, (a,) if op in NORMS and a.rows is not ONE:
                return habit["norm"] % self(a) + NORMS[op] + " ", ATOM
            case "dot", (a, b):
                return rf"\langle {self(a)}, {self(b)} \rangle ", ATOM
            case "maximum" | "minimum", (a, b):
                return "\\" + term.op[:3] + call(f"{self(a)}, {self(b)}"), POWER
            case op, (a,) if op in COMMANDS or op in WORDS:
                return (COMMANDS.get(op) or habit["word"] % WORDS[op]) + call(self(a)), POWER
            case "entrywise", (t, body, whole) if body.op in COMMANDS and body.args == (t,):
                if whole.rows is not whole.columns or body.op == "tanh":
                    return COMMANDS[body.op] + call(self(whole)), POWER
            case "factorial", (a,):
                return self(a, ATOM) + "!", POWER
            case "delta", (a, b):
                return rf"\delta_{{{self.count(a, 1)},{self.count(b, 1)}}}", POWER
            case "part", _:
                return self._part(*term.args)
            case "sum" | "product" | "max" | "min", (index, body):
                return self._ranged(r"\prod" if term.op == "product" else "\\" + term.op, index, body)
            case "series", (counter, body):
                return rf"\sum_{{{counter.name}=0}}^\infty {self(body, PRODUCT)}", SUM
            case "block", blocks:
                width = term.data[1]
                rows = (" & ".join(map(self, blocks[k : k + width])) for k in range(0, len(blocks), width))
                return rf"\begin{{{habit['matrix']}}} " + r" \\ ".join(rows) + rf" \end{{{habit['matrix']}}}", ATOM
            case "derivative", (variable, body, at) if at is variable:
                x, ways = self(variable), [r"\frac{\partial}{\partial %s}"]
                ways += [r"\frac{d}{d%s}"] if variable.is_scalar else [r"\nabla_{%s}"] * body.is_scalar
                return choice(ways) % x + call(self(body)), SUM
        raise Unprintable
