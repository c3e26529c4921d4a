"""Which files a world's saves are in, and which game it is part of."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import ref

from ..core.internals import require_world
from ..core.resources import Role, declare_resource
from ..core.world import World
from ..files.game import GameFiles

if TYPE_CHECKING:
    from collections.abc import Callable

    from .game import Game
    from .scene import Scene


@dataclass
class Seat:
    """A resource that is no part of the state."""

    files: GameFiles
    game: "ref[Game] | None" = None  # weak, because the game holds the world
    overlay: bool = False
    arrivals: "list[tuple[Scene, Callable[[World], None]]]" = field(default_factory=list)
    """The scenes that this world has asked for, each with what loads its save."""


declare_resource(Seat, Role.DEVICE)


def seat_of(world: World) -> Seat:
    """A world outside any game has files of its own, in memory."""
    require_world(world, "saves.read(world, 'scores', [])")
    if world.try_resource(Seat) is None:
        world.add_resource(Seat(GameFiles(Path.cwd())))
    return world.resource(Seat)


def take_seat(world: World, scene: "Scene", game: "Game") -> None:
    world.add_resource(Seat(game.files, ref(game), scene.overlay))


def played_layers(world: World) -> list[World]:
    """The world alone or, for an overlay, the one under it and then its overlays."""
    seat = seat_of(world)
    game = seat.game() if seat.game else None
    return [layer.world for layer in game.shown] if game and game.stack and seat.overlay else [world]


def played_world(world: World) -> World:
    return played_layers(world)[0]


def load_if_asked(world: World, scene: "Scene", game: "Game") -> None:
    """Give a scene that has been set up the save that the scene before it chose."""
    arrivals = seat_of(game.top.world).arrivals if game.stack else []
    while arrivals and arrivals[-1][0] is scene:
        arrivals.pop()[1](world)
