"""One object of a Tiled file, in either syntax. Every value is checked as it is taken, and errors give its place."""

import json
import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn

from ...errors import GameFileError, unknown
from ...files.documents import parse_json
from ...files.game import read_text
from .limits import LARGEST_NUMBER
from .xml_syntax import LINE, parse_xml

RGBA = tuple[int, int, int, int]

_COLOR = re.compile(r"#?([0-9a-fA-F]{2})?([0-9a-fA-F]{6})")
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")  # JSON can spell these, but no font or file system takes them
_ONLY_DICTS = frozenset({dict})
_FLAGS = {"1": True, "true": True, "0": False, "false": False}
_TYPICAL_KEY = {"map": "layers", "tileset": "tilewidth", "template": "object"}  # for old JSON, which has no "type"


class Node:
    __slots__ = ("members", "parent", "path", "role")

    def __init__(self, members: dict[str, Any], path: Path, role: str = "", parent: "Node | None" = None) -> None:
        self.members = members
        self.path = path
        self.role = role
        self.parent = parent

    def __contains__(self, key: str) -> bool:
        return self.members.get(key) is not None

    @property
    def place(self) -> str:
        """As in "cave.tmx, line 9, layer 'Ground', object 4"."""
        line = f", line {self.members[LINE]}" if LINE in self.members else ""
        return f"{self.path}{line}{self._path_inside()}"

    def fail(self, problem: str) -> NoReturn:
        raise GameFileError(f"{self.place}: {problem}") from None

    def refuse(self, key: str, wanted: str) -> NoReturn:
        found = json.dumps(self.members[key], ensure_ascii=False)[:40] if key in self else "missing"
        self.fail(f"{key!r} is {found}. It must be {wanted}.")

    def text(self, key: str, default: str | None = "") -> str:
        value = self.members.get(key)
        if value is None and default is not None:
            return default
        if not isinstance(value, str) or (not value.isprintable() and _NOT_TEXT.search(value)):
            self.refuse(key, "text")
        return value

    def number(
        self, key: str, default: float | None = 0.0, least: float = -LARGEST_NUMBER, most: float = LARGEST_NUMBER
    ) -> float:
        value = self.members.get(key)
        if value is None and default is not None:
            return default
        number = _as_number(value)
        if number is None or not least <= number <= most:
            self.refuse(key, f"a number from {least:,} to {most:,}")
        return number

    def whole(self, key: str, default: int | None = 0, least: int = 0, most: int = LARGEST_NUMBER) -> int:
        value = self.members.get(key)
        if value is None and default is not None:
            return default
        number = _as_number(value)
        if number is None or not least <= number <= most or not number.is_integer():
            self.refuse(key, f"a whole number from {least:,} to {most:,}")
        return int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        if (value := self.members.get(key)) is None:
            return default
        found = _FLAGS.get(str(value).strip().lower())
        return self.refuse(key, "true or false") if found is None else found

    def choice(self, key: str, known: Collection[str], default: str) -> str:
        value = self.text(key) or default
        if value != default and value not in known:
            self.fail(unknown(key, value[:40], known))
        return value

    def color(self, key: str) -> RGBA | None:
        if not (text := self.text(key).strip()):
            return None
        match = _COLOR.fullmatch(text) or self.refuse(key, "a colour, as #RRGGBB or #AARRGGBB")
        red, green, blue = bytes.fromhex(match[2])
        return red, green, blue, int(match[1] or "ff", 16)

    def file(self, key: str) -> Path | None:
        """A path that starts from the file that holds it, with either kind of slash."""
        text = self.text(key)
        return Path(os.path.normpath(self.path.parent / text.replace("\\", "/"))) if text else None

    def kind(self) -> str:
        """The class of a tile or an object. Tiled 1.9 stores it as "class", and other versions as "type"."""
        return self.text("class") or self.text("type")

    def child(self, key: str, role: str = "") -> "Node":
        """An object within this one; an empty one if it is absent."""
        value = self.members[key] if key in self else {}
        return Node(value, self.path, role, self) if isinstance(value, dict) else self.refuse(key, "an object")

    def children(self, key: str, role: str = "") -> list["Node"]:
        if (values := self.members.get(key)) is None:
            return []
        if not isinstance(values, list) or not _ONLY_DICTS.issuperset(map(type, values)):
            self.refuse(key, "a list of objects")
        return [Node(value, self.path, role, self) for value in values]

    def _path_inside(self) -> str:
        trail = self.parent._path_inside() if self.parent else ""
        if not self.role:
            return trail
        name, number = self.members.get("name"), self.members.get("id")
        label = f" {str(name)[:40]!r}" if name else f" {str(number)[:12]}" if number is not None else ""
        return f"{trail}, {self.role}{label}"


def read_document(path: Path, kind: str) -> Node:
    """The root of a map, tileset or template. The first character decides the syntax, not the file's name."""
    text = read_text(path)
    first = text.lstrip()[:1]
    if first not in ("<", "{", ""):
        raise GameFileError(
            f"{path} is not a Tiled {kind}: it is neither XML nor a JSON object, as it starts with {first!r}. "
            "Is it the right file?"
        )
    members = parse_xml(text, path) if first == "<" else parse_json(text, path)
    found = members.get("type") or next((name for name, mark in _TYPICAL_KEY.items() if mark in members), None)
    if found != kind:
        instead = "" if found is None else f": its type is {str(found)[:40]!r}"
        if found in list(_TYPICAL_KEY):
            instead = f", but a {found}"
        raise GameFileError(f"{path} is not a Tiled {kind}{instead}. Is it the right file?")
    return Node(members, path)


def _as_number(value: Any) -> float | None:
    try:
        return None if type(value) is bool else float(value)
    except (TypeError, ValueError, OverflowError):
        return None
