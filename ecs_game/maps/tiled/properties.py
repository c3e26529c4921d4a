"""Custom properties, as plain Python values."""

import sys
from typing import Any

from .node import Node

_LARGEST_EXACT = 2**53


def read_properties(node: Node) -> dict[str, Any]:
    if (found := node.members.get("properties")) is None:
        return {}
    if isinstance(found, dict):  # JSON before Tiled 1.2
        types = node.child("propertytypes").members
        listed = [{"name": name, "type": types.get(name), "value": value} for name, value in found.items()]
        node = Node({"properties": listed}, node.path, parent=node)
    return _named(node, "properties")


def _named(node: Node, key: str) -> dict[str, Any]:
    return {each.text("name", None): _value(each) for each in node.children(key, "property")}


def _value(node: Node) -> Any:
    raw = node.members.get("value")
    match node.text("type"):
        case "int" | "object":
            return node.whole("value", 0, -_LARGEST_EXACT, _LARGEST_EXACT) if raw != "" else 0
        case "float":
            return node.number("value", 0.0, -sys.float_info.max, sys.float_info.max) if raw != "" else 0.0
        case "bool":
            return raw != "" and node.flag("value")
        case "color":
            return node.color("value")
        case "file":
            return node.file("value")
        case "class":  # JSON gives the members without their types
            return raw if isinstance(raw, dict) else _named(node, "value")
        case "list":
            return [_value(item) for item in node.children("value")]
    return "" if raw is None else raw
