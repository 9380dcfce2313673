"""A claim about means as a statistician might type it, with what is random said by directives, in prose, or not."""

from scripts.random_claims.printing import POWER, PRODUCT, SUM, Author, Unprintable
from scripts.random_claims.writing import DISPLAYS, FORMS, OPENINGS, SUPPOSITIONS, set_of
from symeig.core.outcomes import OUTCOME

MEANS = (r"\mathbb{E}[%s]", r"\mathbb{E}\left[%s\right]", "E[%s]", r"\mathrm{E}(%s)", r"\operatorname{E}[%s]")
DENSITIES = (r"\mathcal{N}(%s; %s, %s)", r"\mathcal{N}(%s \mid %s, %s)")


class Statistician(Author):
    def __init__(self, rng):
        super().__init__(rng)
        self.habit |= {"mean": rng.choice(MEANS), "bar": rng.choice(["|", r" \mid "])}
        self.random = set()

    def _told(self, code):
        return ", ".join(map(self._told, code.args)) if code.op == "jointly" else self._varying(code.args[1])

    def _varying(self, body):
        if OUTCOME not in body.symbols:  # to write its mean is to say that it is random
            raise Unprintable
        return self(body)

    def relation(self, formula):
        match formula.op, formula.args:
            case "forall", (_, inner):
                return self.relation(inner)
            case "gaussian", (_, x, mean, spread):
                return self._varying(x), r"\sim", rf"\mathcal{{N}}({self(mean)}, {self(spread)})"
            case "positive_semidefinite", (matrix,):
                return self(matrix), r"\succeq", "0"
        return super().relation(formula)

    def hypothesis(self, formula, is_directive):
        if formula.op not in ("independent", "mutually"):
            return ("%s" if is_directive else "$%s$") % " ".join(self.relation(formula))
        codes = formula.args[formula.op == "mutually" :]
        if any(code.op == "jointly" for code in codes):
            raise Unprintable
        names = [*map(self._told, codes)]
        return f"{', '.join(names)}: independent" if is_directive else f"${'$ and $'.join(names)}$ are independent"

    def _written(self, term):
        match term.op, term.args:
            case "apply", (symbol, _, *member):
                name = symbol.name if term.is_scalar else self.habit["bold"] % symbol.name
                self.random.add(symbol)
                self.symbols[symbol] = name + "_i" * bool(member)
                return (f"{name}_{{{self.count(member[0], 1)}}}", POWER) if member else (name, POWER + 1)
            case "part", (whole, *_) if whole.op == "apply" and self(whole) != whole.args[0].name:
                raise Unprintable
            case "expectation", (_, body):
                return self.habit["mean"] % self._varying(body), POWER
            case "conditional", (_, body, code, _):
                return self.habit["mean"] % (self._varying(body) + self.habit["bar"] + self._told(code)), POWER
            case "named", (meaning, *codes) if term.name in ("Cov", "Var"):
                condition = self.habit["bar"] + self._told(codes.pop()) if meaning.op == "conditional" else ""
                return self.habit["word"] % term.name + f"({', '.join(map(self._told, codes))}{condition})", POWER
            case "density", arguments:
                return self.rng.choice(DENSITIES) % tuple(map(self, arguments)), POWER
            case "integral", (variable, body):
                differential = self.rng.choice([r"\, d", r"\,\mathrm{d}"])
                if body.args[0].op == "named":
                    low, high = map(self, body.args[0].args[2:])
                    return rf"\int_{{{low}}}^{{{high}}} {self(body.args[1], POWER)} {differential}{self(variable)}", SUM
                return rf"\int {self(body, PRODUCT)} {differential}{self(variable)}", SUM
        return super()._written(term)


def _in_words(author, symbol, name):
    kind = "random" if symbol in author.random else author.rng.choice(["constant", "fixed"])
    noun = "vector" if symbol.columns.op == "number" else "matrix"
    noun = ("variable" if kind == "random" else "scalar") if symbol.is_scalar else noun
    return rf"Let ${name} \in {set_of(author, symbol)}$ be a {kind} {noun}."


def written(rng, form, claim, given):
    """The directives and the text. A string has no text but its claim."""
    author, is_directed = Statistician(rng), form in FORMS[:2]
    relation = author.relation(claim)
    hypotheses = [author.hypothesis(formula, is_directed) for formula in given]
    symbols = [(symbol, name) for symbol, name in list(author.symbols.items()) if symbol.op != "size"]
    directives = [
        rf"let {name} \in {set_of(author, symbol)}" + ": random" * (symbol in author.random) for symbol, name in symbols
    ]
    directives = [*directives, *(f"assume {hypothesis}" for hypothesis in hypotheses)] * is_directed
    if form == "string":
        return directives, " ".join(relation)
    sentences = ["We work with expectations under a distribution."]
    sentences += [_in_words(author, *each) for each in symbols if form == "prose"]
    sentences += [rng.choice(SUPPOSITIONS) % hypothesis for hypothesis in hypotheses if not is_directed]
    return directives, " ".join([*sentences, rng.choice(OPENINGS), rng.choice(DISPLAYS) % relation])
