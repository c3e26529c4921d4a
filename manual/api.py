"""A Griffe extension, which tells the API reference where the source is and which part of it is public."""

import dataclasses
from pathlib import Path
from typing import Any

import griffe

ROOT = Path(__file__).parents[1]
MAPPED = ("components", "systems", "scenes")  # pyproject.toml installs these folders inside ecs_game
LISTED = (ROOT / "tests" / "surface" / "public.txt").read_text(encoding="utf-8").splitlines()
PUBLIC = {line.partition(" ")[0].partition("(")[0] for line in LISTED}
CALLABLE = {line.partition("(")[0] for line in LISTED}
SHOWN_OVERLOADS = 2  # two are enough to show the pattern


class PublicSurface(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        for name in MAPPED:
            pkg.del_member(name)  # the stub for type checkers
            read_module(ROOT / name, pkg)
        griffe.DataclassesExtension().on_package(pkg=pkg)
        public = {path: definition_of(path, pkg) for path in sorted(PUBLIC) if is_exported(path)}
        kept = {name.path for name in public.values()}
        # All classes are read before any is changed, because they share their bases.
        classes = {path: name for path, name in public.items() if isinstance(name, griffe.Class)}
        members = {path: public_members(path, name) for path, name in classes.items()}
        bases = {path: [base for base in name.mro() if base.path in kept] for path, name in classes.items()}
        for name in [*public.values(), *(member for group in members.values() for member in group)]:
            write_out_private_names(name, kept)
        for path, name in classes.items():
            show_only(name, members[path], bases[path])
        export_only(public, pkg)


def read_module(path: Path, parent: griffe.Module) -> None:
    file = path / "__init__.py" if path.is_dir() else path
    code = file.read_text(encoding="utf-8")
    module = griffe.visit(path.stem, file, code, parent=parent, modules_collection=parent.modules_collection)
    parent.set_member(path.stem, module)
    for child in sorted(path.iterdir()) if path.is_dir() else ():
        if (child.suffix == ".py" and child != file) or (child / "__init__.py").exists():
            read_module(child, module)


def is_exported(path: str) -> bool:
    """Whether this is a name of a package. The list also has the members of classes, and the commands."""
    return path.startswith("ecs_game.") and path.rpartition(".")[0] not in PUBLIC


def definition_of(path: str, root: griffe.Module) -> Any:
    found = root[path.partition(".")[2]]
    if not found.is_alias and found.is_module:  # a system's file has the system's name, and hides it from Griffe
        found = found[found.name]
    return found.final_target if found.is_alias else found


def export_only(public: dict[str, Any], root: griffe.Module) -> None:
    """Leave in each public package only its public names, and the demos that have some."""
    packages = {path: root.modules_collection[path] for path in {name.rpartition(".")[0] for name in public}}
    for path, package in packages.items():
        package.public = True
        for member in package.members.values():
            member.public = f"{path}.{member.name}" in packages
    for path, target in public.items():
        owner, _, name = path.rpartition(".")
        if target.path != path:
            packages[owner].members[name] = griffe.Alias(name, target, parent=packages[owner])
        packages[owner].members[name].public = True


def public_members(path: str, owner: griffe.Class) -> list[griffe.Object]:
    """Those that are listed for the class, which include those of its private bases."""
    found: dict[str, Any] = {}
    for source in [*reversed(owner.mro()), owner]:
        found |= {name: each for name, each in source.members.items() if each.docstring or name not in found}
        found |= {name: each for name, each in source.members.items() if name == "__init__"}
    return [
        member
        for name, member in found.items()
        if (path in CALLABLE if name == "__init__" else f"{path}.{name}" in PUBLIC)
    ]


def show_only(owner: griffe.Class, members: list[griffe.Object], bases: list[griffe.Class]) -> None:
    """Keep the methods as members, and put the attributes in one table. The class's docstring tells of the others."""
    owner.bases = [griffe.ExprName(base.name, base.parent) for base in bases]
    methods = [each for each in members if each.is_function and not is_computed(each)]
    owner.members = {each.name: each for each in methods if each.docstring or each.name == "__init__"}
    if constructor := owner.members.get("__init__"):
        constructor.docstring = None
    rows = [row_of(each) for each in members if each.docstring and each not in methods]
    if rows and owner.docstring:
        owner.docstring.parsed.append(griffe.DocstringSectionAttributes(rows))


def is_computed(function: Any) -> bool:
    return any(str(decorator.value) == "computed" for decorator in function.decorators)


def row_of(member: Any) -> griffe.DocstringAttribute:
    annotation = member.returns if member.is_function else member.annotation
    return griffe.DocstringAttribute(member.name, description=member.docstring.value, annotation=annotation)


def write_out_private_names(name: Any, kept: set[str]) -> None:
    """Replace each private alias or constant in a signature with its value."""

    def written(value: Any) -> Any:
        if isinstance(value, list):
            return [written(each) for each in value]
        if isinstance(value, griffe.ExprName):
            return written(private) if (private := private_value(value, name.package, kept)) else value
        if isinstance(value, griffe.Expr) and not isinstance(value, griffe.ExprAttribute | griffe.ExprKeyword):
            fields = {field.name: written(getattr(value, field.name)) for field in dataclasses.fields(value)}
            return dataclasses.replace(value, **fields)
        return value

    if name.is_attribute:
        name.annotation, name.value = written(name.annotation), written(name.value)
    elif name.is_function:
        name.overloads = (name.overloads or [])[:SHOWN_OVERLOADS]
        for function in [name, *name.overloads]:
            function.returns = written(function.returns)
            for parameter in list(function.parameters):
                if str(parameter.annotation).startswith("Unpack["):
                    parameter.annotation = None  # the docstring says which options there are
                parameter.annotation, parameter.default = written(parameter.annotation), written(parameter.default)


def private_value(name: griffe.ExprName, package: griffe.Module, kept: set[str]) -> Any:
    top, _, path = name.canonical_path.partition(".")
    if top != package.name or not path.replace(".", "_").isidentifier():  # such as a parameter
        return None
    target = definition_of(name.canonical_path, package)
    is_private = target.is_attribute and target.path not in kept and not str(target.value).startswith("TypeVar(")
    return target.value if is_private else None
