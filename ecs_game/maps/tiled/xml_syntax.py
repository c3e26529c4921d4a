"""Turns Tiled's XML into the document that its JSON syntax would give. Numbers stay text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.parsers import expat

from ...errors import GameFileError
from ...files.documents import MOST_DEPTH, refuse_depth

LINE = "@line"  # no XML attribute can have this name

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTED_UNDER = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "chunk": "chunks",
    "frame": "animation",
    "property": "properties",
    "item": "items",
}
_IMAGE_KEYS = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}


@dataclass(slots=True)
class _Element:
    tag: str
    members: dict[str, Any]
    text: list[str]
    children: dict[str, list[Any]]


def parse_xml(text: str, path: Path) -> dict[str, Any]:
    """The root element. Its tag is under "type"."""
    parser = expat.ParserCreate()
    top = _Element("", {}, [], {})
    unclosed = [top]

    def start(tag: str, attributes: dict[str, Any]) -> None:
        if len(unclosed) > MOST_DEPTH:
            refuse_depth(f"{path}, line {parser.CurrentLineNumber}")
        attributes[LINE] = parser.CurrentLineNumber
        unclosed.append(_Element(tag, attributes, [], {}))

    def end(tag: str) -> None:
        element = unclosed.pop()
        if element.children:
            element.members.update(element.children)
        if len(unclosed) == 1:
            top.members = element.members | {"type": tag}
        else:
            _attach(element, unclosed[-1])

    def check_doctype(name: str, system: str | None, public: str | None, has_declarations: int) -> None:
        if has_declarations:  # old maps name a DTD, which is harmless: it is never fetched
            raise GameFileError(
                f"{path}, line {parser.CurrentLineNumber}: entity and other XML declarations are not allowed, "
                "as they can expand without limit. Remove the <!DOCTYPE [...]>."
            )

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda piece: unclosed[-1].text.append(piece)
    parser.StartDoctypeDeclHandler = check_doctype
    content = text.lstrip()
    try:
        parser.Parse(content, False)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(content))
        raise GameFileError(
            f"{path}, line {line}, column {error.offset + 1}: this is not XML ({expat.ErrorString(error.code)}). "
            "Repair it, or use an undamaged copy."
        ) from None
    try:
        parser.Parse("", True)
    except expat.ExpatError:
        inside = f", inside <{unclosed[-1].tag}>" if len(unclosed) > 1 else ""
        raise GameFileError(f"{path} is cut short{inside}. Use an undamaged copy.") from None
    return top.members


def _attach(element: _Element, parent: _Element) -> None:
    """Put a finished element where JSON has it. Unknown ones are left out, as the format asks."""
    tag, members = element.tag, element.members
    if tag == "tile" and parent.tag in ("data", "chunk"):
        parent.children.setdefault("data", []).append(members.get("gid", "0"))
    elif parent.tag == "template" or tag == "tileoffset" or (tag, parent.tag) == ("objectgroup", "tile"):
        parent.members[tag] = members
    elif tag in _LAYERS:
        parent.children.setdefault("layers", []).append(members | {"type": _LAYERS[tag]})
    elif tag in _LISTED_UNDER:
        if tag == "chunk":
            members.setdefault("data", "".join(element.text))
        elif tag in ("property", "item"):
            members.setdefault("value", _inner_value(element))
        parent.children.setdefault(_LISTED_UNDER[tag], []).append(members)
    elif tag in ("properties", "animation"):
        parent.children.setdefault(tag, []).extend(element.children.get(tag, ()))
    elif tag == "data":
        parent.members["data"] = "".join(element.text)
        parent.members |= {key: members[key] for key in ("encoding", "compression", "data", "chunks") if key in members}
    elif tag == "image":
        parent.members |= {new: members[old] for old, new in _IMAGE_KEYS.items() if old in members}
        if "data" in members:
            parent.members.setdefault("image", "data:")
    elif tag in ("polygon", "polyline"):
        pairs = (pair.partition(",") for pair in str(members.get("points", "")).split())
        parent.members[tag] = [{"x": x, "y": y, LINE: members[LINE]} for x, _, y in pairs]
    elif tag in ("ellipse", "capsule", "point"):
        parent.members[tag] = True
    elif tag == "text":
        parent.members[tag] = members | {"text": "".join(element.text)}


def _inner_value(element: _Element) -> Any:
    kind = element.members.get("type")
    if kind in ("class", "list"):
        return element.children.get("properties" if kind == "class" else "items", [])
    return "".join(element.text)
