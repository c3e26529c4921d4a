"""The public surface as lines of text. Whatever can be added without breaking a user has a line of its own."""

import argparse
import re

from reading import PACKAGES, read_package

from ecs_game.cli.main import make_parser


def listing():
    lines = [line for package in PACKAGES for name in read_package(package) for line in lines_of(package, name)]
    return "\n".join([*lines, *flags_of(make_parser()), ""])


def undocumented():
    """A special method needs no docstring, and neither does a member that the docstring of its class names."""
    for package in PACKAGES:
        for name in read_package(package):
            if not name.doc:
                yield f"{package}.{name.name}"
            for member in name.members:
                is_named = re.search(rf"`[^`]*\b{member.name}\b[^`]*`", name.doc)
                if not (member.doc or member.inherited or is_named or member.name.startswith("__")):
                    yield f"{package}.{name.name}.{member.name}"


def lines_of(owner, name):
    path = f"{owner}.{name.name}"
    if name.kind not in ("function", "method"):
        yield f"{path} [{name.kind}]" + f" {name.type}" * bool(name.type) + f" = {name.value}" * bool(name.value)
    for signature in filter(None, name.overloads or [name.signature]):
        yield f"{path}({', '.join(signature.positional)})" + f" -> {signature.result}" * bool(signature.result)
    if name.signature:
        yield from sorted(f"{path}(*, {keyword})" for keyword in name.signature.keywords)
    for member in sorted(name.members, key=lambda member: member.name):
        if not member.inherited:
            yield from lines_of(path, member)


def flags_of(parser):
    yield parser.prog
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from flags_of(command)
        elif action.dest != "help":
            words = [*action.option_strings, (action.metavar or action.dest.upper()) * (action.nargs != 0)]
            words += ["(optional)"] * (action.nargs == "?") + ["(repeats)"] * isinstance(action, argparse._AppendAction)
            words += ["(required)"] * bool(action.required and action.option_strings)
            words += [f"= {action.default}"] * (action.nargs != 0 and action.default not in (None, []))
            yield " ".join(filter(None, [parser.prog, *words]))
