"""Terms as LaTeX and as Unicode text."""

from symeig.terms.term import Term


def unicode(term: Term) -> str:
    if term.is_symbol:
        return term.name
    return str(term.data) if term.op == "number" else f"{term.op}({', '.join(map(unicode, term.args))})"


latex = unicode
