"""Mutation testing of the trusted files: make one small change at a time, and see whether a test notices.

It works on a copy of the tree, and needs fork. mutmut skips decorated functions, which every rule is; here the changed
code is put into the live function. So what runs only while the package loads always survives.
"""

import argparse
import ast
import builtins
import copy
import gc
import inspect
import json
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from functools import cache
from multiprocessing import RawValue
from pathlib import Path
from types import CodeType, FunctionType

import pytest

TESTS = ["tests/core", "tests/kernel", "tests/operators", "tests/notation", "tests/proof"]
TRUSTED = ["kernel/*.py", "core/*.py", "operators/*/meaning.py", "operators/*/laws.py", "proof/verdict.py"]
TRUSTED += [f"operators/*/{name}.py" for name in ("conjugates", "real_form", "averaging", "ends", "in_sympy")]
TRUSTED += ["notation/sympy_in.py", "notation/sympy_assumptions.py"]
MEMORY = 2**31  # bytes; a mutant that needs more is killed
OPERATORS = (
    "Add:Sub Mult:Add Div:Mult FloorDiv:Mult Mod:FloorDiv BitOr:BitAnd And:Or Eq:NotEq Lt:LtE Gt:GtE Is:IsNot In:NotIn"
)
OPPOSITE = {one: other for pair in OPERATORS.split() for one, other in [pair.split(":")]}
OPPOSITE = {other: one for one, other in OPPOSITE.items()} | OPPOSITE
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "ROW": "COLUMN", "COLUMN": "ROW"}
NAMES |= {"reversed": "list", "sorted": "list"}


def variants(node):
    """What may stand in the place of one node."""

    def changed(**fields):
        return type(node)(**{**dict(ast.iter_fields(node)), **fields})

    def opposite(operator):
        return getattr(ast, OPPOSITE[type(operator).__name__])()

    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op).__name__ in OPPOSITE:
            yield changed(op=opposite(op))
            yield from getattr(node, "values", ())
        case ast.Compare(ops=ops):
            yield from (changed(ops=[*ops[:k], opposite(op), *ops[k + 1 :]]) for k, op in enumerate(ops))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Constant(value=str(value)) if " " not in value:  # operators' names, not messages
            yield ast.Constant(value + "?")
        case ast.Name(id=name) if name in NAMES:
            yield changed(id=NAMES[name])
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Expr(value=ast.Call()) | ast.Raise() | ast.Continue() | ast.Break():
            yield ast.Pass()
        case ast.Call(keywords=[_, *_] as keywords):
            yield from (changed(keywords=keywords[:k] + keywords[k + 1 :]) for k in range(len(keywords)))


def beside(new, old):
    """The new node with the old one as dead code, so that a closure has the same variables and can take the change."""
    if isinstance(new, ast.Pass):
        return ast.If(ast.Constant(False), [old], [])
    return new if isinstance(old, ast.stmt | ast.Constant | ast.Name) else ast.IfExp(ast.Constant(True), new, old)


def places(node, line):
    """Where each node below this one is held, but for annotations and messages, and the line that runs with it."""
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns") and not isinstance(node, ast.JoinedStr):
            holder, keys = (value, range(len(value))) if isinstance(value, list) else (vars(node), [field])
            for key in keys:
                if isinstance(inner := holder[key], ast.AST):
                    own = inner.lineno if isinstance(inner, ast.stmt) else line
                    own = node.body[0].lineno if isinstance(node, ast.match_case) and field == "pattern" else own
                    yield holder, key, own
                    yield from places(inner, own)


class Probing(ast.NodeTransformer):
    """Makes each statement and lambda note that it ran. That is much quicker than tracing."""

    def __init__(self, name):
        self.name = name

    def visit(self, node):
        node = self.generic_visit(node)
        if not isinstance(node, ast.stmt | ast.Lambda):
            return node
        note = ast.Call(ast.Name("note_line", ast.Load()), [ast.Constant((self.name, node.lineno))], [])
        if isinstance(node, ast.stmt):
            return [ast.Expr(note), node]
        node.body = ast.BoolOp(ast.Or(), [note, node.body])
        return node


def codes_in(code):
    """The code objects inside one, by name, line and order."""
    found, inner = {}, [code]
    for each in inner:
        inner += [constant for constant in each.co_consts if isinstance(constant, CodeType)]
        key = each.co_qualname, each.co_firstlineno
        found[*key, sum(other[:2] == key for other in found)] = each
    return found


class Source:
    """A trusted file, and the live functions that came from it."""

    def __init__(self, path, live):
        self.path, self.name = path, f"{path.parent.name}/{path.name}"
        self.tree = ast.parse(path.read_text("utf-8"))
        keys = {code: key for key, code in self.compiled(self.tree.body).items()}
        own = [function for function in live if function.__code__.co_filename == str(path)]
        self.keys = {function: keys[function.__code__] for function in own}  # fails unless the code is as it loaded

    def compiled(self, statements):
        module = ast.fix_missing_locations(ast.Module(statements, []))
        return codes_in(compile(module, str(self.path), "exec"))

    def changes(self, statements):
        """The code that the live functions have in these statements."""
        codes = self.compiled(statements)
        return {function: codes[key] for function, key in self.keys.items() if key in codes}

    def probes(self):
        tree = copy.deepcopy(self.tree)
        for _, function, _ in self.functions(tree):
            Probing(self.name).visit(function)
        return self.changes(tree.body)

    def functions(self, tree):
        """Each outermost function with its name, and the statement that holds it."""
        for statement in tree.body:
            prefix = f"{statement.name}." if isinstance(statement, ast.ClassDef) else ""
            waiting = [statement]
            for node in waiting:
                if isinstance(node, ast.FunctionDef | ast.Lambda):
                    yield prefix + getattr(node, "name", "<lambda>"), node, statement
                else:
                    waiting += ast.iter_child_nodes(node)

    def mutants(self, is_control):
        """The function's name, the line, the change in words, and the statements, which hold it until the next."""
        imports = [node for node in self.tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        for name, function, statement in self.functions(self.tree):
            body = function if isinstance(function, ast.Lambda) else ast.Module(function.body, [])
            for holder, key, line in list(places(body, function.lineno)):
                old = holder[key]
                for new in list(variants(old)):
                    holder[key] = ast.copy_location(beside(copy.copy(old if is_control else new), old), old)
                    yield name, line, f"{ast.unparse(old)}  ->  {ast.unparse(new)}", [*imports, statement]
                    holder[key] = old


def parameters_of(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def is_failing(item):
    """Runs one test, which takes no fixture but its parameters."""
    try:
        item.obj(**parameters_of(item))
    except (Exception, pytest.fail.Exception):
        return True
    return False


def swap(changes):
    """Gives the functions their new code, and returns the old."""
    old = {function: function.__code__ for function in changes}
    for function, code in changes.items():
        function.__code__ = code
    return old


class Mutating:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, paths, options):
        self.paths, self.options = paths, options
        self.record = json.loads(options.record.read_text()) if options.record and options.record.exists() else {}
        self.reach, self.cost, self.kills = defaultdict(list), {}, defaultdict(Counter)
        self.lines, self.spans = {}, defaultdict(set)  # that each test runs, and that each function has
        self.is_sound = cache(lambda item: self.killer({}, [item]) is None)

    def measure(self, items, sources):
        """Which tests run each line, and what they cost. No cache may hide a line from a test."""
        files = {str(path) for path in (*self.paths, *Path.cwd().glob("symeig/notation/*.py"))}
        caches = [f for f in gc.get_objects() if type(f) is type(cache(len))]
        caches = [f for f in caches if getattr(sys.modules.get(f.__module__), "__file__", None) in files]

        def forget():
            for cached in caches:
                cached.cache_clear()

        old = swap({function: code for source in sources for function, code in source.probes().items()})
        for item in items:
            forget()
            builtins.note_line, start = (lines := set()).add, time.process_time()
            if is_failing(item):
                print(f"left out, as it fails before any change: {item.nodeid}")
                continue
            self.cost[item], self.lines[item] = time.process_time() - start, lines
            for line in lines:
                self.reach[line].append(item)
        swap(old)
        forget()
        for _ in range(3):  # terms that are let go are built, and their shapes checked, again
            sys.modules["symeig.core.term"]._age()
            gc.collect()
        gc.freeze()

    def killer(self, changes, items):
        """The first test that fails, or takes ten times as long and a second more, when the code is changed."""
        running = RawValue("i")
        if not (child := os.fork()):
            status = 1
            try:
                resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
                swap(changes)
                for running.value, item in enumerate(items):
                    signal.setitimer(signal.ITIMER_VIRTUAL, 1 + 10 * self.cost[item])
                    if is_failing(item):
                        os._exit(1)
                    if time.process_time() > self.options.seconds:
                        break
                status = 0
            finally:
                os._exit(status)
        return items[running.value] if os.waitpid(child, 0)[1] else None

    def likeliest_first(self, items, function, last_killer):
        """Cheap tests before dear ones, but not many that take one path through the function before any other."""
        cases, price = Counter(), {}
        for item in sorted(items, key=self.cost.get):
            cases[path := (item.obj, frozenset(self.lines[item] & self.spans[function]))] += 1
            price[item] = (self.cost[item] + 0.002) * cases[path] ** 0.5
            price[item] /= 1 + 30 * self.kills[function][item] + 3 * self.kills[function[0]][item]
        return sorted(items, key=lambda item: (item.nodeid != last_killer, price[item]))

    def kill(self, source, name, line, statements, last_killer):
        """The test that kills a mutant. It must pass without the change, or the fault is this script's."""
        changes = source.changes(statements)
        swap(swap(changes))  # raises here, and not in the test, if a function cannot take its code
        items = self.likeliest_first(self.reach[source.name, line], (source.name, name), last_killer)
        while items and (item := self.killer(changes, items)):
            if self.is_sound(item):
                self.kills[source.name, name][item] += 1
                self.kills[source.name][item] += 1
                return item.nodeid
            items.remove(item)
        return None

    def pytest_runtestloop(self, session):
        live = [f for f in gc.get_objects() if type(f) is FunctionType]
        sources, tally, seen = [Source(path, live) for path in self.paths], Counter(), Counter()
        items = [i for i in session.items if inspect.signature(i.obj).parameters.keys() <= parameters_of(i).keys()]
        self.measure(items, sources)
        for source in sources:
            for name, node, _ in source.functions(source.tree):
                self.spans[source.name, name] |= {(source.name, k) for k in range(node.lineno, node.end_lineno + 1)}
            for name, line, words, statements in source.mutants(self.options.control):
                seen[key := f"{source.name}:{name}: {words}"] += 1
                key += f" #{seen[key]}"
                is_named = not self.options.words or any(w in f"{source.name}:{name}" for w in self.options.words)
                if is_named and not (self.options.survivors and self.record.get(key)):
                    self.record[key] = self.kill(source, name, line, statements, self.record.get(key))
                    tally[bool(self.record[key])] += 1
                    if not self.record[key]:
                        state = "survived" if self.reach[source.name, line] else "unreached"
                        print(f"{state} {source.name}:{line} {name}: {words}", flush=True)
            print(f"after {source.name}: {tally[True]} of {tally.total()} mutants killed", flush=True)
            if self.options.record and not self.options.control:
                self.options.record.write_text(json.dumps(self.record, indent=0))
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the functions whose folder/file.py:name has one of these")
    parser.add_argument("--tests", nargs="+", default=TESTS)
    parser.add_argument("--seconds", type=float, default=1, help="of CPU time, for all the tests of one mutant")
    parser.add_argument("--record", type=lambda name: Path(name).resolve(), help="of killers, to be tried first")
    parser.add_argument("--survivors", action="store_true", help="only the mutants that have no killer on record")
    parser.add_argument("--control", action="store_true", help="put the old code in each place: all must survive")
    options, root = parser.parse_args(), Path(__file__).resolve().parent.parent
    with tempfile.TemporaryDirectory() as folder:
        for part in ("symeig", "scripts", "tests", "docs"):
            shutil.copytree(root / part, Path(folder, part), ignore=shutil.ignore_patterns("__pycache__"))
        os.chdir(folder)
        sys.path.insert(0, os.getcwd())
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        paths = [path for pattern in TRUSTED for path in sorted(Path.cwd().glob(f"symeig/{pattern}"))]
        for path in paths:
            __import__(".".join(path.relative_to(Path.cwd()).with_suffix("").parts).removesuffix(".__init__"))
        arguments = ["-qs", "-p", "no:cacheprovider", "-o", "pythonpath=tests", *options.tests]
        sys.exit(pytest.main(arguments, plugins=[Mutating(paths, options)]))


if __name__ == "__main__":
    main()
