"""Reads the public names from the installed package's source.

Compiled classes have no signatures, and no class keeps the docstrings of its fields. The source is also the same on
every Python.
"""

import ast
import copy
import importlib
import inspect
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

from ecs_game import scenes

PACKAGES = [f"ecs_game{part}" for part in ("", ".components", ".systems", ".geometry", ".testing", ".scenes")]
DEMO_MODULES = sorted({".".join(demo.__module__.split(".")[:3]) for demo in scenes.DEMOS})
PACKAGES += [name for name in DEMO_MODULES if hasattr(import_module(name), "__all__")]
OPAQUE = {"Cells", "Arrays", "Snapshot"}  # only the framework makes these, and their methods are its own
ONLY_RETURNED = {"FlowField"}  # only the framework makes these, but their methods are public
SHOWN_DUNDERS = {"__call__", "__enter__", "__getitem__", "__iter__", "__len__", "__setitem__"}


@dataclass
class Signature:
    positional: list[str]
    keywords: list[str]
    result: str = ""


@dataclass
class Name:
    name: str
    kind: str  # class, function, type or constant; in a class: method, classmethod, property, field or constant
    doc: str = ""
    type: str = ""  # of a class: its bases
    value: str = ""
    signature: Signature | None = None
    overloads: list[Signature] = field(default_factory=list)
    members: list["Name"] = field(default_factory=list)
    inherited: bool = False  # from a public class


class Module:
    def __init__(self, name):
        spec = find_spec(name)
        if isinstance(spec.loader, ExtensionFileLoader):  # mypyc gives a wrong origin to one that another imported
            spec = PathFinder.find_spec(name, import_module(spec.parent).__path__)
        is_package = spec.submodule_search_locations is not None
        file = Path(spec.origin).with_name("__init__.py" if is_package else f"{name.rpartition('.')[2]}.py")
        self.tree = ast.parse(file.read_text(encoding="utf-8"))
        self.definitions = {name_of(node): node for node in self.tree.body}
        self.origins = {
            alias.name: resolve_name("." * node.level + (node.module or ""), spec.parent)
            for node in ast.walk(self.tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }

    def find(self, name):
        """The module and the statement that define a name, or None if it is not the framework's."""
        if name in self.definitions:
            return self, self.definitions[name]
        origin = self.origins.get(name, "")
        return module_named(origin).find(name) if origin.startswith("ecs_game") else None

    def text(self, node):
        """An annotation or a default, with private aliases and constants written out."""
        return "" if node is None else ast.unparse(Expander(self).visit(copy.deepcopy(node)))

    def annotation(self, node):
        expanded = node and Expander(self).visit(copy.deepcopy(node))  # first, because an alias may hold quoted names
        return self.text(expanded and Unquoter().visit(expanded))


module_named = cache(Module)


class Unquoter(ast.NodeTransformer):
    def visit_Subscript(self, node):
        return node if ast.unparse(node.value) == "Literal" else self.generic_visit(node)

    def visit_Constant(self, node):
        return ast.parse(node.value, mode="eval").body if isinstance(node.value, str) else node


class Expander(ast.NodeTransformer):
    def __init__(self, module):
        self.module = module

    def visit_Name(self, node):
        if node.id in exported() or not (found := self.module.find(node.id)):
            return node
        module, definition = found
        if isinstance(definition, ast.ClassDef):
            raise SystemExit(f"A public signature names {node.id}, which is private. Export it, or do without it.")
        if ast.unparse(definition.value).startswith("TypeVar("):
            return node
        return ast.parse(module.text(definition.value), mode="eval").body


@cache
def exported():
    return {name for package in PACKAGES for name in importlib.import_module(package).__all__}


@cache
def read_package(package):
    """Its public names."""
    names = importlib.import_module(package).__all__
    if package in DEMO_MODULES:
        names = [name for name in names if name not in scenes.__all__]  # the scene itself is listed there
    module = module_named(package)
    return [read_name(*module.find(name)) for name in names]


def read_name(module, node):
    if isinstance(node, ast.ClassDef):
        return read_class(module, node)
    if isinstance(node, ast.FunctionDef):
        return read_function(module, node, module.tree.body)
    doc, annotation = doc_after(node, module.tree.body), module.annotation(getattr(node, "annotation", None))
    if annotation == "TypeAlias":
        return Name(name_of(node), "type", doc, value=module.annotation(node.value).replace("'World'", "World"))
    return Name(name_of(node), "constant", doc, annotation)


def read_function(module, node, body, kind="function"):
    doc = ast.get_docstring(node) or ""
    if {"property", "computed"} & set(decorators_of(node)):
        return Name(node.name, "property", doc, module.annotation(node.returns))
    kind = "classmethod" if "classmethod" in decorators_of(node) else kind
    overloads = [each for each in body if name_of(each) == node.name and "overload" in decorators_of(each)]
    signature, *others = (signature_of(module, each) for each in [node, *overloads])
    return Name(node.name, kind, doc, signature=signature, overloads=others)


def signature_of(module, node):
    def written(argument, default=None):
        return parameter(argument.arg, module.annotation(argument.annotation), module.text(default))

    given = node.args
    ordered = given.posonlyargs + given.args
    defaults = [None] * (len(ordered) - len(given.defaults)) + given.defaults
    positional = list(map(written, ordered, defaults))
    if given.posonlyargs:
        positional.insert(len(given.posonlyargs), "/")
    if given.vararg:
        positional.append(f"*{written(given.vararg)}")
    keywords = list(map(written, given.kwonlyargs, given.kw_defaults))
    if given.kwarg:  # always Unpack[a TypedDict]
        _, options = module.find(given.kwarg.annotation.slice.id)
        keywords += [parameter(name_of(each), module.annotation(each.annotation), "...") for each in options.body]
    return Signature(
        [each for each in positional if each not in ("self", "cls")], keywords, module.annotation(node.returns)
    )


def parameter(name, annotation, default):
    return name + (f": {annotation}" if annotation else "") + (f" = {default}" if default else "")


def read_class(module, node):
    members, bases = {}, []
    for owner_module, owner in lineage(module, node):
        is_public_base = owner is not node and owner.name in exported()
        bases += [owner.name] * is_public_base
        bases += [base for base in map(ast.unparse, owner.bases) if not owner_module.find(base)]
        if is_public_base:
            for member in members.values():
                member.inherited = True
        for member in members_of(owner_module, owner):
            member.inherited = is_public_base
            if not (member.kind == "field" and member.name in members and not member.type):
                members[member.name] = member
    result = Name(node.name, "class", ast.get_docstring(node) or "", ", ".join(bases))
    if node.name not in OPAQUE:
        result.signature = constructor_of(module, node, members)
    result.members = [
        member
        for name, member in members.items()
        if (name[0] != "_" or name in SHOWN_DUNDERS) and not member.type.startswith("InitVar")
    ]
    if "Scene" in bases:  # a demo, of which only the options are kept for good
        result.members = [each for each in result.members if each.kind == "field" and "ClassVar" not in each.type]
    return result


def lineage(module, node):
    """The framework's classes that a class extends, the furthest first, and then itself."""
    for base in node.bases:
        if found := module.find(ast.unparse(base)):
            yield from lineage(*found)
    yield module, node


def members_of(module, owner):
    for node in owner.body:
        name = name_of(node)
        if name is None or (name[0] == "_" and name not in {*SHOWN_DUNDERS, "__init__"}):
            continue
        if owner.name in ONLY_RETURNED and name == "__init__":
            continue
        if owner.name in OPAQUE and not doc_after(node, owner.body):
            continue
        if isinstance(node, ast.FunctionDef):
            if not any(each.endswith(".setter") for each in decorators_of(node)):
                yield read_function(module, node, owner.body, "method")
            if name == "__init__":
                yield from attributes_of(module, owner, node)
        elif isinstance(node, ast.AnnAssign):
            annotation = module.annotation(node.annotation)
            yield Name(name, "field", doc_after(node, owner.body), annotation, default_of(module, node.value))
        elif "Enum" in ast.unparse(owner.bases):
            yield Name(name, "constant", doc_after(node, owner.body), value=module.text(node.value))


def attributes_of(module, owner, init):
    """The public attributes that `__init__` sets and the class does not declare."""
    declared = set(map(name_of, owner.body))
    parameters = {argument.arg: argument.annotation for argument in init.args.args + init.args.kwonlyargs}
    for node in init.body:
        match node:
            case ast.Assign([ast.Attribute(ast.Name("self"), name)]) | ast.AnnAssign(
                ast.Attribute(ast.Name("self"), name)
            ):
                if name[0] != "_" and name not in declared:
                    annotation = getattr(node, "annotation", parameters.get(name))
                    written = module.annotation(annotation) or type_of(node.value)
                    yield Name(name, "field", doc_after(node, init.body), written)


def type_of(value):
    match value:
        case ast.Constant(constant):
            return type(constant).__name__
        case ast.Call(ast.Name(kind)):
            return kind
    raise SystemExit(f"A public attribute is set to {ast.unparse(value)}. Annotate it.")


def default_of(module, node):
    if node and ast.unparse(node) == "Properties()":  # a private mapping that cannot change
        return "{}"
    if not (isinstance(node, ast.Call) and ast.unparse(node.func) == "field"):
        return module.text(node)
    options = {keyword.arg: module.text(keyword.value) for keyword in node.keywords}
    return f"{options['default_factory']}()" if "default_factory" in options else options.get("default", "")


def constructor_of(module, node, members):
    if "__init__" in members:
        return Signature(members["__init__"].signature.positional, members["__init__"].signature.keywords)
    if not any(each.startswith("dataclass") for each in decorators_of(node)) and "NamedTuple" not in ast.unparse(
        node.bases
    ):
        return None
    made = next(
        getattr(package, node.name)
        for package in map(importlib.import_module, PACKAGES)
        if node.name in package.__all__
    )
    signature = Signature([], [])
    for name, given in inspect.signature(made).parameters.items():
        if name not in members:
            raise SystemExit(f"{node.name}() takes the private field {name}. Give it field(init=False).")
        annotation = members[name].type
        annotation = annotation[len("InitVar[") : -1] if annotation.startswith("InitVar[") else annotation
        group = signature.keywords if given.kind is given.KEYWORD_ONLY else signature.positional
        group.append(parameter(name, annotation, members[name].value))
    return signature


def name_of(node):
    match node:
        case ast.ClassDef(name) | ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return None


def decorators_of(node):
    return [ast.unparse(each) for each in node.decorator_list]


def doc_after(node, body):
    match body[body.index(node) + 1 :]:
        case [ast.Expr(ast.Constant(str(doc))), *_]:
            return inspect.cleandoc(doc)
    return ""
