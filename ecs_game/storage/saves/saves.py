"""What a game calls to save and load."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ...core.internals import call_after_tick, is_mid_tick
from ...core.state import State
from ...core.tables import collector_paused
from ...core.values import sha256_of
from ...core.world import World
from ...errors import GameFileError
from ...files.disk import data_folder
from ...runtime.scene import PopScene, ReplaceScene, Scene
from ...runtime.seats import played_layers, played_world, seat_of
from . import data, worlds
from .catalog import Catalog, is_storable
from .decoding import Decoder
from .encoding import Encoder
from .slots import Slot, require_name

T = TypeVar("T")


@dataclass(frozen=True)
class WorldSaved:
    """The event for a successful `Saves.save_world` of `slot`, called in a system."""

    slot: str


@dataclass(frozen=True)
class SaveFailed:
    """The event for a failed `Saves.save_world` of `slot`, called in a system. Show `message` to the player."""

    slot: str
    message: str


class Saves:
    """A game's settings, high scores and saved worlds, each in a named slot. Make one, as a constant.

    `game` names their folder. `types` lists the game's own classes that a save may hold; those that their
    annotations name come with them. After changing one, raise `version`: `migrate(version, name, fields)` then gets
    each object of an older save, and returns its present `(name, fields)`, or None to drop it.

    Only a game in a real window uses the disk. A file that cannot be read or written raises `GameFileError`.
    """

    def __init__(
        self,
        game: str,
        types: Iterable[type] = (),
        *,
        version: int = 1,
        migrate: Callable[[int, str, dict[str, Any]], tuple[str, dict[str, Any]] | None] | None = None,
    ) -> None:
        require_name("game", game)
        if type(version) is not int or version < 1:
            raise ValueError(f"Saves version is {version!r}. Give a whole number from 1 up.")
        if isinstance(types, type):
            raise TypeError(f"Saves types is the class {types.__name__}. Give a list: [{types.__name__}].")
        self._game, self._types, self._version, self._migrate = game, tuple(types), version, migrate
        self._sound: dict[str, str] = {}  # the digest of the latest world saved in each slot, which is known to load
        for kind in self._types:
            if not (isinstance(kind, type) and is_storable(kind)):
                raise TypeError(f"Saves types has {kind!r}. List dataclasses, enums, named tuples or plain classes.")

    @property
    def folder(self) -> Path:
        """Where a game in a real window keeps its files."""
        return data_folder() / self._game

    def read(self, world: World, slot: str, default: T) -> T:
        """What `write` stored, or a copy of `default`, which also fills in the fields or keys that the file lacks."""
        file = self._slot(world, slot)
        _require_value(default)
        if (stored := file.read()) is None:
            return copy.deepcopy(default)
        with file.left_alone():
            value: T = self._data_in(stored, world, slot, default)[1]
        return value

    def write(self, world: World, slot: str, value: object) -> None:
        """Store a dataclass or plain data, at once. Fields that the file has and the dataclass lacks are kept."""
        file = self._slot(world, slot)
        _require_value(value)
        node = data.encode_data(value, slot, Encoder(self._catalog(value), seat_of(world).files.folder))
        former: dict[str, Any] = {}
        if (stored := file.read()) is not None:
            with file.left_alone():
                former = self._data_in(stored, world, slot, value)[0]
            if former["game_version"] == self._version:  # in an older file, they are what the migration replaced
                data.keep_unknown_fields(node, former["data"], value)
        written = file.as_bytes(former | file.envelope(data.FORMAT, data.VERSION) | {"data": node}, 3)
        _require_readable(lambda: self._data_in(written, world, slot, value))
        file.write(written)

    def exists(self, world: World, slot: str) -> bool:
        """Whether the slot has a file, even a damaged one."""
        try:
            return self._slot(world, slot).read() is not None
        except GameFileError:
            return True

    def delete(self, world: World, slot: str) -> None:
        """Empty a slot, even a damaged one. Doing so again does nothing."""
        self._slot(world, slot).write(None)

    def save_world(self, world: World, slot: str) -> None:
        """Store the whole world. From an overlay, this stores the world under it.

        In a system this happens when the tick ends, and the next tick has a `WorldSaved` or a `SaveFailed` event.
        """
        self._slot(world, slot)
        if is_mid_tick(world):
            call_after_tick(world, partial(self._save_and_tell, world, slot))
        else:
            self._save(world, slot)

    def load_world(self, world: World, slot: str, *, scene: Scene | None = None) -> None:
        """Replace this world's state with a saved one. Its systems and `Input` stay.

        From an overlay, this loads into the world under it. A `scene` replaces the current scene and its overlays, and
        the save is loaded after its `setup`. A bad or missing file raises at once, and changes nothing. In a system,
        the world changes when the tick ends.
        """
        file = self._slot(world, slot)
        if (stored := file.read()) is None:
            error = GameFileError(f"{file.name} does not exist: nothing has been saved there.")
            error.add_note(f"Ask exists(world, {slot!r}) first.")  # a note, because games show the message to players
            raise error
        with file.left_alone():
            load = partial(worlds.put_in_place, self._world_in(stored, world, slot))
        target = played_world(world)
        if scene is not None:
            for _ in played_layers(world)[1:]:
                world.emit(PopScene())
            world.emit(ReplaceScene(scene))
            seat_of(world).arrivals[:] = [(scene, load)]
        elif is_mid_tick(world):
            call_after_tick(world, partial(load, target, keep_scene_changes=target is world))
        else:
            load(target)

    @collector_paused()
    def _save(self, world: World, slot: str) -> None:
        file = self._slot(world, slot)
        contents = worlds.encode_world(played_world(world), self._catalog(), seat_of(world).files.folder)
        written = file.as_bytes(file.envelope(worlds.FORMAT, worlds.VERSION) | contents, 2)
        _require_readable(lambda: self._world_in(written, world, slot))
        if (stored := file.read()) is not None and sha256_of([stored]) != self._sound.get(slot):
            with file.left_alone():
                self._world_in(stored, world, slot)
        file.write(written)
        self._sound[slot] = sha256_of([written])

    def _save_and_tell(self, world: World, slot: str) -> None:
        try:
            self._save(world, slot)
        except GameFileError as error:
            worlds.emit_late(world, SaveFailed(slot, str(error)))
        else:
            worlds.emit_late(world, WorldSaved(slot))

    def _data_in(self, stored: bytes, world: World, slot: str, default: object) -> tuple[dict[str, Any], Any]:
        file = self._slot(world, slot)
        document = file.open(stored, data.FORMAT, data.VERSION)
        decoder = self._decoder(world, file, document, self._catalog(default), lenient=True)
        return document, data.decode_data(document, slot, default, decoder)

    @collector_paused()
    def _world_in(self, stored: bytes, world: World, slot: str) -> State:
        file = self._slot(world, slot)
        document = file.open(stored, worlds.FORMAT, worlds.VERSION)
        return worlds.decode_world(document, self._decoder(world, file, document, self._catalog(), lenient=False))

    def _decoder(self, world: World, file: Slot, document: dict[str, Any], catalog: Catalog, lenient: bool) -> Decoder:
        version = document["game_version"]
        migrate = partial(self._migrated, version) if self._migrate and version < self._version else None
        return Decoder(catalog, seat_of(world).files.folder, file.name, migrate, lenient)

    def _migrated(self, version: int, name: str, fields: dict[str, Any]) -> tuple[str, dict[str, Any]] | None:
        assert self._migrate is not None
        match result := self._migrate(version, name, fields):
            case None | (str(), dict()):
                return result
        raise TypeError(f"migrate returned {result!r:.60} for {name}. Return (name, fields), or None to drop it.")

    def _slot(self, world: World, slot: str) -> Slot:
        return Slot(seat_of(world).files.player, self._game, slot, self._version)

    def _catalog(self, value: object = None) -> Catalog:
        return Catalog([*self._types, type(value)])


def _require_value(value: object) -> None:
    if isinstance(value, type):
        raise TypeError(f"{value.__name__} is a class. Pass an instance: {value.__name__}().")
    if isinstance(value, World):
        raise TypeError("read and write are for settings and the like. Use save_world and load_world for a World.")


def _require_readable(read: Callable[[], object]) -> None:
    """Or the file would lock its slot, since a damaged one is never overwritten."""
    try:
        read()
    except GameFileError as error:
        raise TypeError(f"This is not saved, because it could not be loaded again: {error}") from None
