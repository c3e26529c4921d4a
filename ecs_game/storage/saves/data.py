"""The format of settings and high scores."""

import copy
import dataclasses
from typing import Any

from ...core.scalars import from_numpy
from .catalog import TAG, fits, sort_of, stored_fields
from .decoding import Decoder
from .encoding import Encoder

FORMAT, VERSION = "ecs-game data file", 2


def encode_data(value: Any, slot: str, encoder: Encoder) -> Any:
    node = encoder.whole(slot, value)
    if dataclasses.is_dataclass(value):
        del node[TAG]  # the reader's default gives the class, which can then be renamed, or take over from a dict
    return node


def decode_data(document: dict[str, Any], slot: str, default: Any, decoder: Decoder) -> Any:
    if "data" not in document:
        decoder.refuse("'data' is missing.")
    value = decoder.value(document["data"])
    if type(value) is dict and decoder.migrate:
        migrated = decoder.migrate(slot, value)
        if migrated is None:
            return copy.deepcopy(default)
        value = migrated[1]
    if value is None:
        return copy.deepcopy(default)
    wanted = frozenset({"a dict" if dataclasses.is_dataclass(default) else sort_of(type(from_numpy(default)))})
    if default is not None and not (isinstance(value, dict) if "a dict" in wanted else fits(value, wanted)):
        decoder.refuse_sort("'data'", value, wanted)
    if dataclasses.is_dataclass(default):
        fields = stored_fields(type(default)) or {}
        lacking = {name: getattr(default, name) for name in fields if name not in value and hasattr(default, name)}
        return decoder.build(type(default), copy.deepcopy(lacking) | value)
    return copy.deepcopy(default) | value if type(default) is dict else value


def keep_unknown_fields(node: Any, former: Any, value: Any) -> None:
    """Carry over what the file has and the dataclasses do not: another release of the game may want it."""
    if dataclasses.is_dataclass(value) and type(former) is dict and former.get(TAG) == node.get(TAG):
        for name, item in former.items():
            if name in node:
                keep_unknown_fields(node[name], item, getattr(value, name, None))
            elif not name.startswith(TAG):
                node[name] = item
