"""Explains the errors that come of leaving the entity out of a query's row.

Rows are plain tuples, which Python unpacks quickest, so the error is Python's own. The source says what was meant.
"""

import ast
import linecache
from collections.abc import Iterator

_PASS_ROWS_ON = ("next", "list", "tuple", "sorted", "reversed")


def explain_unpacking(error: BaseException) -> None:
    """Add a note with the right form, if the error is of that kind."""
    is_short = isinstance(error, ValueError) and str(error).startswith("too many values to unpack")
    is_whole = isinstance(error, AttributeError) and str(error).startswith("'tuple' object has no attribute")
    trace = error.__traceback__
    if not (is_short or is_whole) or trace is None:
        return
    while trace.tb_next is not None:
        trace = trace.tb_next
    try:
        tree = ast.parse("".join(linecache.getlines(trace.tb_frame.f_code.co_filename, trace.tb_frame.f_globals)))
    except (SyntaxError, ValueError):  # the file has been edited since
        return
    line, first_line = trace.tb_lineno, trace.tb_frame.f_code.co_firstlineno
    read = {
        node.value.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.lineno == line
    }
    for statement, target, source in sorted(_bindings(tree), key=lambda binding: -binding[1].lineno):
        call = _query_in(source)
        if call is None or source.lineno < first_line:
            continue
        if isinstance(target, ast.Name):
            is_cause = is_whole and target.id in read and statement.lineno <= line
        else:  # Python gives the line on which a comprehension starts, which may be above its target
            is_cause = is_short and statement.lineno <= line <= (source.end_lineno or line)
        if is_cause:
            _add_note(error, target, call)
            break


def _bindings(tree: ast.AST) -> Iterator[tuple[ast.stmt | ast.expr, ast.expr, ast.expr]]:
    """Each statement or comprehension that binds a target, with the expression that gives its value or values."""
    for node in ast.walk(tree):
        match node:
            case ast.For(target, source) | ast.Assign([ast.List([target])], source):
                yield node, target, source
            case ast.Assign([target], source) if _is_one_row(source):
                yield node, target, source
            case ast.With(items):
                yield from ((node, item.optional_vars, item.context_expr) for item in items if item.optional_vars)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                yield from ((node, loop.target, loop.iter) for loop in node.generators)


def _is_one_row(source: ast.expr) -> bool:
    return isinstance(source, ast.Call) and ast.unparse(source.func).rpartition(".")[2] in ("single", "next")


def _query_in(source: ast.expr) -> ast.Call | None:
    match source:
        case ast.Call(ast.Attribute(attr="query" | "arrays")):
            return source
        case ast.Call(ast.Attribute(inner, "single")):
            return _query_in(inner)
        case ast.Call(ast.Name(name), [inner, *_]) if name in _PASS_ROWS_ON:
            return _query_in(inner)
    return None


def _add_note(error: BaseException, target: ast.expr, call: ast.Call) -> None:
    given = len(target.elts) if isinstance(target, ast.Tuple) else 1
    if given > len(call.args):  # the row was unpacked rightly, and the error is another
        return
    first = "entities" if ast.unparse(call.func).endswith("arrays") else "entity"
    names = [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]
    if len(names) < len(call.args):
        names = [ast.unparse(kind).rpartition(".")[2].lower() for kind in call.args]
    row = ", ".join([first, *names] if len(names) == len(call.args) else names)
    note = f"{ast.unparse(call)} gives the {first} first, and then each component. Unpack it as: {row}"
    if note not in getattr(error, "__notes__", ()):
        error.add_note(note)
