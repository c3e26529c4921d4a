"""Swapping the code of live functions, where an edit changed nothing but their bodies."""

import ast
import gc
import inspect
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from types import CodeType, FunctionType

Patch = list[tuple[FunctionType, CodeType]]

_CONSTRUCTORS = ("__init__", "__post_init__", "__new__")  # the objects that exist were made by the old ones
_KINDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class NeedsRestart(Exception):
    """The edit cannot be made in the running game. The message says what changed."""


def plan_patch(path: Path, old: bytes, new: bytes, builders: Collection[str]) -> Patch:
    """The new code for each live function of a file. `builders` names those that ran to set the game up."""
    old_codes, new_codes = _codes(old, path), _codes(new, path)
    (old_outline, old_bodies), (new_outline, new_bodies) = _split(old), _split(new)
    if old_outline != new_outline:
        raise NeedsRestart(f"{path.name} changed outside its functions")
    for name, body in new_bodies.items():
        if body != old_bodies[name] and (name in builders or name.endswith(_CONSTRUCTORS)):
            raise NeedsRestart(f"{name} changed, and it runs during set-up")
    patch = []
    for function in gc.get_objects():  # a schedule, a closure or a decorator may hold the only reference
        if type(function) is FunctionType and Path(function.__code__.co_filename) == path:
            code = function.__code__
            before, after = old_codes[code.co_qualname], new_codes[code.co_qualname]
            if code not in before:
                continue  # left over from before a restart
            if len(before) != len(after) or not _fits(code, heir := after[before.index(code)]):
                raise NeedsRestart(f"{code.co_qualname} changed too much to be replaced in the running game")
            patch.append((function, heir))
    return patch


def _fits(old: CodeType, new: CodeType) -> bool:
    def shape(code: CodeType) -> object:
        return code.co_freevars, code.co_flags & _KINDS, inspect.getargs(code)

    return shape(old) == shape(new)


def _codes(source: bytes, path: Path) -> dict[str, list[CodeType]]:
    """All the code in a file by qualified name, which lambdas and the halves of a property share."""
    found = defaultdict(list)
    waiting = [compile(source, str(path), "exec", dont_inherit=True)]
    for code in waiting:
        found[code.co_qualname].append(code)
        waiting += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return found


def _split(source: bytes) -> tuple[str, dict[str, list[str]]]:
    """A file without the bodies of its functions, and those bodies. Comments and layout count in neither."""
    tree = ast.parse(source)
    bodies: dict[str, list[str]] = defaultdict(list)
    for name, function in _functions(tree):
        bodies[name] += map(ast.dump, function.body)
        function.body = []
    return ast.dump(tree), bodies


def _functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef | ast.AsyncFunctionDef]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            yield prefix + child.name, child
        else:
            yield from _functions(child, f"{prefix}{child.name}." if isinstance(child, ast.ClassDef) else prefix)
