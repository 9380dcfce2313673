"""Terms are built, defined, substituted and given their conditions as the worked examples say."""

from transcripts import transcript


def tree(term):
    """What the printer hides: the nesting of sums and products."""
    return f"{term.op}({', '.join(map(tree, term.args))})" if term.args and not term.is_symbol else str(term)


def sorts(term):
    return sorted(f"{symbol.op} {symbol.name}{list(symbol.args) or ''}" for symbol in term.symbols)


test_building = transcript(__file__, "building.txt", tree=tree, sorts=sorts)
test_definitions = transcript(__file__, "definitions.txt", tree=tree)
test_existence = transcript(__file__, "existence.txt")
test_substitution = transcript(__file__, "substitution.txt", tree=tree, sorts=sorts)
