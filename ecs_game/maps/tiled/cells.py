"""Decodes a layer's data into global tile ids, with no Python loop over the cells."""

import binascii
import sys
import zlib
from array import array
from typing import Any

from .node import Node

_CSV_PIECE = 2**16  # characters split at a time, so that a large layer never exists as a list of strings
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_WAY_OUT = "Save the map again in Tiled, or use an undamaged copy."


def read_cells(holder: Node, layer: Node, width: int, height: int) -> "array[int]":
    """The ids in a layer or in one of its chunks, row by row."""
    data, count = holder.members.get("data"), width * height
    if isinstance(data, list):
        cells = _from_numbers(data, holder)
    elif not isinstance(data, str):
        holder.refuse("data", "a list of tile ids, or text")
    elif layer.choice("encoding", ("csv", "base64"), "csv") == "csv":
        cells = _from_csv(data, holder)
    else:
        cells = _from_base64(data, layer.choice("compression", ("zlib", "gzip", "zstd"), ""), count, holder)
    if len(cells) != count:
        holder.fail(f"the data has {len(cells):,} cells, but {width} x {height} is {count:,}. {_WAY_OUT}")
    return cells


def _from_numbers(numbers: list[Any], holder: Node) -> "array[int]":
    try:
        return array("I", numbers)
    except (TypeError, OverflowError):  # text from XML, floats from another writer, or damage
        return array("I", [_tile_id(number, holder) for number in numbers])


def _from_csv(text: str, holder: Node) -> "array[int]":
    cells = array("I")
    text = text.strip().removesuffix(",")
    start = 0
    while start < len(text):
        comma = text.find(",", start + _CSV_PIECE)
        end = len(text) if comma < 0 else comma
        words = text[start:end].split(",")
        try:
            cells.fromlist(list(map(int, words)))
        except (ValueError, OverflowError):
            cells.fromlist([_tile_id(word.strip(), holder) for word in words])
        start = end + 1
    return cells


def _tile_id(value: Any, holder: Node) -> int:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = -1.0
    if not (number.is_integer() and 0 <= number < 2**32):
        holder.fail(f"the data holds {str(value)[:20]!r}, which is not a tile id. {_WAY_OUT}")
    return int(number)


def _from_base64(text: str, method: str, count: int, holder: Node) -> "array[int]":
    try:
        data = binascii.a2b_base64("".join(text.split()), strict_mode=True)
    except ValueError as error:
        holder.fail(f"the data is not base64 ({error}). {_WAY_OUT}")
    if method and data:
        data = _inflate(data, method, 4 * count, holder)
    if len(data) % 4:
        holder.fail(f"the data stops in the middle of a cell. {_WAY_OUT}")
    cells = array("I", data)
    if sys.byteorder == "big":
        cells.byteswap()
    return cells


def _inflate(data: bytes, method: str, size: int, holder: Node) -> bytes:
    """At most one byte more than `size` is ever made."""
    inflater: Any
    damage: type[Exception]
    if method == "zstd":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        inflater, damage = zstd.ZstdDecompressor(), zstd.ZstdError
    else:
        inflater, damage = zlib.decompressobj(_ZLIB_OR_GZIP), zlib.error
    try:
        inflated: bytes = inflater.decompress(data, size + 1)
    except damage as error:
        holder.fail(f"the {method} data is damaged ({error}). {_WAY_OUT}")
    if len(inflated) > size:
        holder.fail(f"the {method} data inflates past its declared size of {size // 4:,} cells. {_WAY_OUT}")
    if not inflater.eof:
        holder.fail(f"the {method} data is cut short. {_WAY_OUT}")
    return inflated
