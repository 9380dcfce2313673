"""Mutation testing of the trusted files:
Make one small change at a time, and see whether a test notices.

    python scripts/mutate_kernel.py [WORD ...]

With words, only the functions whose `folder/file.py:name` contains one of them. It works on a copy of the tree, and
needs fork. mutmut skips decorated functions, which every rule is; here the changed code is put into the live function.
"""

import ast
import copy
import gc
import inspect
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from multiprocessing import RawValue
from pathlib import Path
from types import CodeType, FunctionType

import pytest

TESTS = ["tests/kernel", "tests/operators", "tests/notation", "tests/proof"]
TRUSTED = ["kernel/*.py", "core/*.py", "operators/*/meaning.py", "operators/*/laws.py", "proof/verdict.py"]
TRUSTED += [f"operators/*/{name}.py" for name in ("conjugates", "real_form", "averaging", "ends", "in_sympy")]
TRUSTED += ["notation/sympy_in.py", "notation/sympy_assumptions.py"]
SLOW, ENOUGH = 0.5, 6  # seconds of CPU time: of a test that is left out, and of all the tests for one mutant
TRACING = 4  # how much slower a test runs while its lines are noted
PATIENCE, MEMORY = 3, 2**31  # seconds of CPU time for one test, and bytes; a mutant that needs more is caught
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


def places(node):
    """Where each node below this one is held, but for annotations and messages."""
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns") and not isinstance(node, ast.JoinedStr):
            holder, keys = (value, range(len(value))) if isinstance(value, list) else (vars(node), [field])
            for key in keys:
                if isinstance(holder[key], ast.AST):
                    yield holder, key
                    yield from places(holder[key])


def code_named(code, name):
    for part in name.split("."):
        code = next(inner for inner in code.co_consts if isinstance(inner, CodeType) and inner.co_name == part)
    return code


def mutants(path):
    """The function's name, the line, the change in words, and the module's new code. A lambda is named by its place."""
    tree = ast.parse(path.read_text("utf-8"))
    functions = []
    for outer in tree.body:
        members = (
            [(f"{outer.name}.", inner) for inner in outer.body] if isinstance(outer, ast.ClassDef) else [("", outer)]
        )
        functions += [(prefix + node.name, node) for prefix, node in members if isinstance(node, ast.FunctionDef)]
    statements = [node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
    lambdas = sorted((n for s in statements for n in ast.walk(s) if isinstance(n, ast.Lambda)), key=lambda n: n.lineno)
    functions += [(f"<lambda>{node.lineno}", node) for node in lambdas]
    for name, function in functions:
        body = function if isinstance(function, ast.Lambda) else ast.Module(function.body, [])
        for holder, key in list(places(body)):
            old = holder[key]
            for new in variants(old):
                holder[key] = ast.copy_location(copy.copy(new), old)
                code = compile(ast.fix_missing_locations(tree), str(path), "exec")
                holder[key] = old
                yield name, old.lineno, f"{ast.unparse(old)}  ->  {ast.unparse(ast.fix_missing_locations(new))}", code


def takes_no_fixture(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return inspect.signature(item.obj).parameters.keys() <= parameters.keys()


def is_failing(item):
    """Runs one test, which takes no fixture but its parameters."""
    try:
        item.obj(**(item.callspec.params if hasattr(item, "callspec") else {}))
    except (Exception, pytest.fail.Exception):
        return True
    return False


def lines_run(item, files):
    """The trusted lines that a test runs."""
    lines = set()

    def trace(frame, event, _):
        if frame.f_code.co_filename not in files:
            return None
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    sys.settrace(trace)
    has_failed = is_failing(item)
    sys.settrace(None)
    if has_failed:
        print(f"left out, as it fails before any change: {item.nodeid}")
        return None
    return lines


def catcher(changes, items):
    """The first test that fails, or never ends, when the functions have their new code."""
    running = RawValue("i")
    if not (child := os.fork()):
        status = 1
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            for function, code in changes.items():
                function.__code__ = code
            for running.value, item in enumerate(items):
                signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
                if (status := is_failing(item)) or time.process_time() > ENOUGH:
                    break
        finally:
            os._exit(status)
    return items[running.value] if os.waitpid(child, 0)[1] else None


def changes_to(functions, name, module):
    """The new code of a function and of the closures that it has made, unless they could not take it."""
    if name.startswith("<lambda>"):
        line = int(name.removeprefix("<lambda>"))
        old = [f for f in functions if f.__code__.co_qualname == "<lambda>" and f.__code__.co_firstlineno == line]
        new = [code for code in module.co_consts if isinstance(code, CodeType) and code.co_firstlineno == line]
        return dict(
            zip(
                sorted(old, key=lambda f: max(f.__code__.co_positions(), key=lambda p: p[2] or 0)[2] or 0),
                new,
                strict=False,
            )
        )
    functions = [function for function in functions if function.__name__ != "<lambda>"]
    names = {function: function.__code__.co_qualname.replace(".<locals>", "") for function in functions}
    changes = {f: code_named(module, own) for f, own in names.items() if f"{own}.".startswith(f"{name}.")}
    return changes if all(f.__code__.co_freevars == code.co_freevars for f, code in changes.items()) else {}


class Mutating:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, paths, words):
        self.paths, self.words = paths, words

    def pytest_runtestloop(self, session):
        reach, cost, tally = {}, {}, Counter()
        for item in filter(takes_no_fixture, session.items):
            start = time.process_time()
            reach[item] = lines_run(item, set(map(str, self.paths)))
            cost[item] = (time.process_time() - start) / TRACING
        reach = {
            item: lines for item, lines in reach.items() if lines and (cost[item] < SLOW or "kernel" in item.path.parts)
        }
        live = [f for f in gc.get_objects() if type(f) is FunctionType]
        for cached in (
            f for f in gc.get_objects() if type(f) is type(cache(len)) and f.__module__.startswith("symeig.core")
        ):
            cached.cache_clear()  # or a changed definition would never run
        gc.collect()
        gc.freeze()
        for path in self.paths:
            functions = [function for function in live if function.__code__.co_filename == str(path)]
            for name, line, words, module in mutants(path):
                is_wanted = not self.words or any(
                    word in f"{path.parent.name}/{path.name}:{name}" for word in self.words
                )
                if is_wanted and (changes := changes_to(functions, name, module)):
                    items = [item for item in reach if (str(path), line) in reach[item]] or list(reach)
                    caught = catcher(changes, sorted(items, key=cost.get))
                    tally[caught is not None] += 1
                    if caught is not None:
                        cost[caught] /= 4  # it may well catch the next one too
                    else:
                        print(f"survived {path.parent.name}/{path.name}:{line} {name}: {words}", flush=True)
            print(f"after {path.parent.name}/{path.name}: {tally[True]} of {tally.total()} mutants killed", flush=True)
        return True


def main():
    root = Path(__file__).resolve().parent.parent
    with tempfile.TemporaryDirectory() as folder:
        for part in ("symeig", "scripts", "tests", "docs"):
            shutil.copytree(root / part, Path(folder, part), ignore=shutil.ignore_patterns("__pycache__"))
        os.chdir(folder)
        sys.path.insert(0, os.getcwd())
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        plugin = Mutating(
            [path for pattern in TRUSTED for path in sorted(Path.cwd().glob(f"symeig/{pattern}"))], sys.argv[1:]
        )
        sys.exit(pytest.main(["-qs", "-p", "no:cacheprovider", *TESTS], plugins=[plugin]))


if __name__ == "__main__":
    main()
