"""The API reference as Markdown."""

import re

from reading import PACKAGES, read_package

WIDTH = 100  # a longer signature gets a line for each parameter
INTRODUCTION = """\
# API reference

Every public name, with its docstring. A name that is not here is private, and may change. Import each from the package
that it is listed under. `python tests/surface/generate.py` writes this page: edit the docstrings, and not the page.

- Lengths are pixels, with y down. Times are seconds, and angles are degrees clockwise. An entity is an `int`.
- A function takes a place as one argument, a [`Point`](#class-point): `(x, y)`, a `Vector` or a `Position`. It gives
  one back as a `Vector`. Only the constructor of something that has an `x` and a `y` takes them apart.
- A relative `file` starts from the [game's folder](assets.md), unless the docstring says otherwise.
- A constructor's parameters are attributes too, wherever the class is plain data: components, events and shapes.
- A system takes `(world, dt)`. `add_standard_systems` adds all the built-in ones.
"""
USES = {
    "__call__": "{}(...)",
    "__enter__": "with {}:",
    "__getitem__": "{}[...]",
    "__iter__": "for ... in {}",
    "__len__": "len({})",
    "__setitem__": "{}[...] = ...",
}


def reference():
    packages = {package: read_package(package) for package in PACKAGES}
    index = ["| package | names |", "|---|---|"]
    for package, (_, names) in packages.items():
        index.append(f"| `{package}` | {', '.join(f'[{name.name}](#{anchor_of(name)})' for name in names)} |")
    blocks = [INTRODUCTION.rstrip(), "\n".join(index)]
    for package, (doc, names) in packages.items():
        blocks += [f"## {package}", doc]
        blocks += [block for name in names for block in section_of(name)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def undocumented():
    """A field needs no docstring of its own if that of its class names it."""
    for package in PACKAGES:
        for name in read_package(package)[1]:
            if not name.doc:
                yield f"{package}.{name.name}"
            for member in shown_members(name):
                if not member.doc and not re.search(rf"`[^`]*\b{member.name}\b[^`]*`", name.doc):
                    yield f"{package}.{name.name}.{member.name}"


def shown_members(name):
    """Special methods are shown only if they have a docstring: that of the class usually tells of them."""
    return [each for each in name.members if not each.inherited and (each.doc or each.name not in USES)]


def heading_of(name):
    return f"{name.name}()" if name.kind == "function" else f"{name.kind} {name.name}"


def anchor_of(name):
    return heading_of(name).removesuffix("()").lower().replace(" ", "-")


def section_of(name):
    yield f"### {heading_of(name)}"
    if name.kind == "type":
        yield f"```py\n{name.name} = {name.value}\n```"
    elif name.signature:
        yield code_of(name.name, name)
    elif name.kind == "constant":
        yield f"```py\n{name.name}: {name.type}\n```"
    yield name.doc
    if name.kind == "class" and name.type not in ("", "Protocol"):
        yield f"It extends {', '.join(f'`{base}`' for base in name.type.split(', '))}."
    members = shown_members(name)
    parameters = name.signature.positional + name.signature.keywords if name.signature else []
    attributes = [member for member in members if not member.signature]
    # One that the signature shows, and that the class's docstring tells of, needs no row.
    taken = [parameter.partition(" = ")[0] for parameter in parameters]
    attributes = [each for each in attributes if each.doc or f"{each.name}: {each.type}" not in taken]
    if attributes:
        header = "| member | value | meaning |" if "Enum" in name.type else "| attribute | type | meaning |"
        yield "\n".join([header, "|---|---|---|", *map(row_of, attributes)])
    for member in members:
        if member.signature:
            use = USES.get(member.name)
            yield f"#### `{use.format(name.name.lower())}`" if use else f"#### {name.name}.{member.name}()"
            yield code_of(f"{name.name}.{member.name}" if member.kind == "classmethod" else member.name, member)
            yield member.doc


def row_of(member):
    written = member.value if member.kind == "constant" else member.type
    if member.type.startswith("ClassVar"):
        written += f" = {member.value}"
    cells = [f"`{member.name}`", f"`{written}`" * bool(written), member.doc.replace("\n", " ") or "See above."]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def code_of(title, name):
    """Two overloads show the pattern."""
    return "```py\n" + "\n".join(call_of(title, each) for each in name.overloads[:2] or [name.signature]) + "\n```"


def call_of(name, signature):
    needs_star = signature.keywords and not any(each.startswith("*") for each in signature.positional)
    parameters = [*signature.positional, *["*"] * bool(needs_star), *signature.keywords]
    result = "" if signature.result in ("", "None") else f" -> {signature.result}"
    code = f"{name}({', '.join(parameters)}){result}"
    if len(code) > WIDTH:
        code = f"{name}(\n" + "".join(f"    {each},\n" for each in parameters) + f"){result}"
    return code
