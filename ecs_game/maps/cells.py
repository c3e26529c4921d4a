"""The tiles of a layer: a palette, and square chunks of two-byte indexes into it, which are called codes.

A `Cells` never changes. An edit makes another that shares all but one chunk, and updates one digest. So a snapshot
copies nothing and a state hash reads one number, whatever the size of the map. The digest is computed on first use,
because it takes longer than loading the map.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import starmap
from operator import itemgetter, xor
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from ..core.scalars import portable
from ..core.transience import transient
from ..core.values import Simplify, describe_briefly, sha256_of
from .tile import Tile

CHUNK = 32  # cells along a chunk's side. Changing it changes state hashes.
MOST_TILES = 2**16 - 1  # different ones in a layer
EMPTY_CHUNK = bytes(2 * CHUNK * CHUNK)

Place: TypeAlias = tuple[int, int]
Palette: TypeAlias = tuple[Tile | None, ...]
Block: TypeAlias = tuple[int, int, int, Sequence[int]]  # its first column and row, its width, and its codes by row


class _TileDigests(dict[int, bytes]):
    """A short digest for each code of a palette. It depends on the tile alone, not on the palette's order."""

    def __init__(self, palette: Palette, simplify: Simplify = portable) -> None:
        self._palette, self._simplify = palette, simplify

    def __missing__(self, code: int) -> bytes:
        described = ascii(describe_briefly(self._palette[code], self._simplify)).encode()
        self[code] = mark = bytes.fromhex(sha256_of([described])[:16])
        return mark

    def digest(self, place: Place, chunk: bytes) -> int:
        if chunk == EMPTY_CHUNK:
            return 0
        marks = b"".join(itemgetter(*codes_in(chunk))(self))
        return int(sha256_of([b"%d,%d:" % place, marks])[:32], 16)

    def total(self, chunks: Mapping[Place, bytes]) -> int:
        return reduce(xor, starmap(self.digest, chunks.items()), 0)


@dataclass(frozen=True, slots=True, repr=False)
class Cells:
    """All the tiles of a layer, from `TileLayer.cells`: you can keep it, compare it and assign it. It never changes."""

    # `palette` and `chunks` are the whole content, and `Cells.of` rebuilds it from them. `palette[0]` is None.
    # `chunks[column // CHUNK, row // CHUNK]` holds that square's codes by row; an empty square is left out.
    # Both are transient only because `digest` stands for them: whatever saves a layer must store them.
    palette: Palette = transient((None,))
    chunks: Mapping[Place, bytes] = transient(default_factory=dict)
    digest: int = field(init=False)  # of which tile is where
    _codes: Mapping[Tile | None, int] = field(init=False, compare=False, metadata={"transient": True})
    _marks: _TileDigests | None = transient()  # None until the digest is taken

    if not TYPE_CHECKING:  # or type checkers would accept any misspelt attribute

        def __getattr__(self, name: str) -> Any:
            """Fills the two fields that start unset."""
            if name == "digest":
                marks = _TileDigests(self.palette)
                value = marks.total(self.chunks)
                object.__setattr__(self, "_marks", marks)
            elif name == "_codes":
                value = {tile: code for code, tile in enumerate(self.palette)} | {None: 0}
            else:
                raise AttributeError(f"'Cells' object has no attribute {name!r}")
            object.__setattr__(self, name, value)
            return value

    @classmethod
    def of(cls, palette: Sequence[Tile | None], chunks: Mapping[Place, bytes]) -> Self:
        _require_room(len(palette) - 1)
        hash(tuple(palette))  # a tile from a saved game has not been through its own checks
        return cls._unchecked(palette, chunks)

    @classmethod
    def _unchecked(cls, palette: Sequence[Tile | None], chunks: Mapping[Place, bytes]) -> Self:
        return cls(tuple(palette), {place: chunk for place, chunk in chunks.items() if chunk != EMPTY_CHUNK})

    @classmethod
    def from_blocks(cls, palette: Sequence[Tile | None], blocks: Iterable[Block]) -> Self:
        """From rectangles of codes into `palette`, which starts with None. An `array("H")` of codes is quickest."""
        _require_room(len(palette) - 1)
        chunks: dict[Place, array[int]] = {}
        for block in blocks:
            _write(chunks, {}, *block)
        return cls._unchecked(palette, {place: chunk.tobytes() for place, chunk in chunks.items()})

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[Tile | None]]) -> Self:
        codes: dict[Tile | None, int] = {None: 0}
        by_identity: dict[int, int] = {}  # hashing a tile costs far more
        blocks: list[Block] = []
        for row, tiles in enumerate(rows):
            line = list(tiles)
            distinct = dict(zip(map(id, line), line, strict=True))
            for identity, tile in distinct.items():
                require_tile(tile)
                by_identity[identity] = codes.setdefault(tile, len(codes))
            _require_room(len(codes) - 1)
            blocks.append((0, row, len(line), array("H", map(by_identity.__getitem__, map(id, line)))))
        return cls.from_blocks(list(codes), blocks)

    def get(self, column: int, row: int) -> Tile | None:
        chunk = self.chunks.get((column // CHUNK, row // CHUNK), EMPTY_CHUNK)
        return self.palette[codes_in(chunk)[row % CHUNK * CHUNK + column % CHUNK]]

    def read(self, columns: range, rows: range) -> Sequence[int]:
        """The codes of a rectangle, by row."""
        lines: list[bytes] = []
        first, start, length = columns.start // CHUNK, columns.start % CHUNK * 2, len(columns) * 2
        for down in range(rows.start // CHUNK, (rows.stop - 1) // CHUNK + 1):
            band = [self.chunks.get((at, down), EMPTY_CHUNK) for at in range(first, (columns.stop - 1) // CHUNK + 1)]
            for line in range(max(rows.start - down * CHUNK, 0), min(rows.stop - down * CHUNK, CHUNK)):
                part = slice(line * CHUNK * 2, (line + 1) * CHUNK * 2)
                lines.append(b"".join([chunk[part] for chunk in band])[start : start + length])
        return codes_in(b"".join(lines))

    def extent(self) -> tuple[range, range]:
        """The columns and rows of the chunks in use."""
        if not self.chunks:
            return range(0), range(0)
        across, down = zip(*self.chunks, strict=True)
        return range(min(across) * CHUNK, (max(across) + 1) * CHUNK), range(min(down) * CHUNK, (max(down) + 1) * CHUNK)

    def filled(self, column: int, row: int, width: int, height: int, tile: Tile | None) -> "Cells":
        """These cells, with `tile` all over a rectangle."""
        require_tile(tile)
        cells = self if tile in self._codes else self._with_palette_entry(tile)
        edited: dict[Place, array[int]] = {}
        line = array("H", [cells._codes[tile]]) * width
        for each in range(row, row + height):
            _write(edited, cells.chunks, column, each, width, line)
        change, chunks = 0, dict(cells.chunks)
        changed = [(place, codes.tobytes()) for place, codes in edited.items()]
        changed = [(place, after) for place, after in changed if after != chunks.get(place, EMPTY_CHUNK)]
        for place, after in changed:
            if (marks := cells._marks) is not None:
                change ^= marks.digest(place, chunks.get(place, EMPTY_CHUNK)) ^ marks.digest(place, after)
            chunks[place] = after
            if after == EMPTY_CHUNK:
                del chunks[place]
        return cells._pass_on_to(Cells(cells.palette, chunks, cells._marks), cells._codes, change) if changed else self

    def __iter__(self) -> Iterator[tuple[int, int, Tile]]:
        """`(column, row, tile)` for each cell that is not empty, in reading order."""
        bands: dict[int, list[int]] = {}
        for across, down in sorted(self.chunks):
            bands.setdefault(down, []).append(across)
        for down in sorted(bands):
            for line in range(CHUNK):
                for across in bands[down]:
                    codes = codes_in(self.chunks[across, down])[line * CHUNK : (line + 1) * CHUNK]
                    for column, code in enumerate(codes, across * CHUNK):
                        if (tile := self.palette[code]) is not None:
                            yield column, down * CHUNK + line, tile

    def __eq__(self, other: object) -> bool:
        """The digest does not tell apart two image files of one name, so equal digests are not enough."""
        if not isinstance(other, Cells) or self.digest != other.digest:
            return False
        return (self.chunks == other.chunks and self.palette == other.palette) or list(self) == list(other)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Cells {self.digest % 2**32:08x}: {len(self.palette) - 1} tiles, {len(self.chunks)} chunks>"

    def _with_palette_entry(self, tile: Tile | None) -> "Cells":
        cells = self if len(self.palette) <= MOST_TILES else self._without_unused_tiles()
        code = len(cells.palette)
        _require_room(code)
        palette, marks = (*cells.palette, tile), None
        if cells._marks is not None:
            marks = _TileDigests(palette)
            marks.update(cells._marks)
        return cells._pass_on_to(Cells(palette, cells.chunks, marks), {**cells._codes, tile: code}, 0)

    def _pass_on_to(self, edited: "Cells", codes: Mapping[Tile | None, int], change: int) -> "Cells":
        """Give the edited cells the codes and the digest, so that an edit costs the same on any size of map."""
        object.__setattr__(edited, "_codes", codes)
        if self._marks is not None:
            object.__setattr__(edited, "digest", self.digest ^ change)
        return edited

    def _without_unused_tiles(self) -> "Cells":
        used = sorted({0}.union(*map(codes_in, self.chunks.values())))
        renumber = {code: index for index, code in enumerate(used)}.__getitem__
        chunks = {place: array("H", map(renumber, codes_in(chunk))).tobytes() for place, chunk in self.chunks.items()}
        return Cells.of([self.palette[code] for code in used], chunks)


def digested_with(cells: Cells, simplify: Simplify) -> Cells:
    """A copy whose digest is taken by the rules of an older replay format. It must not be edited."""
    twin = Cells(cells.palette, cells.chunks)
    object.__setattr__(twin, "digest", _TileDigests(cells.palette, simplify).total(cells.chunks))
    return twin


def codes_in(chunk: bytes) -> Sequence[int]:
    """A chunk's `CHUNK * CHUNK` codes, by row."""
    return memoryview(chunk).cast("H")


def require_tile(tile: object) -> None:
    if not isinstance(tile, Tile | None):
        raise TypeError(f"A cell holds a Tile or None, not {tile!r}. For a picture, write Tile(image).")


def _write(
    edited: "dict[Place, array[int]]",
    former: Mapping[Place, bytes],
    column: int,
    row: int,
    width: int,
    codes: Sequence[int],
) -> None:
    """Copy a block into the chunks that it covers, each of which starts as it is in `former`."""
    if width <= 0:
        return
    source = codes if isinstance(codes, array) and codes.typecode == "H" else array("H", iter(codes))
    end = row + len(source) // width
    for down in range(row // CHUNK, (end - 1) // CHUNK + 1):
        rows = range(max(row, down * CHUNK), min(end, (down + 1) * CHUNK))
        for across in range(column // CHUNK, (column + width - 1) // CHUNK + 1):
            if (chunk := edited.get((across, down))) is None:
                chunk = edited[across, down] = array("H", former.get((across, down), EMPTY_CHUNK))
            first = max(column, across * CHUNK)
            length = min(column + width, (across + 1) * CHUNK) - first
            start, target = (rows.start - row) * width + first - column, rows.start % CHUNK * CHUNK + first % CHUNK
            for _ in rows:
                chunk[target : target + length] = source[start : start + length]
                start += width
                target += CHUNK


def _require_room(tiles: int) -> None:
    if tiles > MOST_TILES:
        raise ValueError(f"A layer holds at most {MOST_TILES:,} different tiles. Spread them over several layers.")
