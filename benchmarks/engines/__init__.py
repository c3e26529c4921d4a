"""Each engine behind one small interface."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from ..layouts import Layout, Piece
from ..workload import OURS

State = tuple[float, float, float, float]  # x, y and velocity

PYMUNK = ("pymunk tree", "pymunk hash")
BOX2D = "Box2D 3"
ENGINES = (OURS, *PYMUNK, BOX2D)
BARE_ESPER = "bare esper"  # it knows only elastic circles in a room


class Engine(Protocol):
    def add(self, piece: Piece) -> None: ...
    def remove_oldest(self) -> None: ...
    def step(self) -> None: ...

    def states(self) -> Iterable[State]:
        """Of the movers, oldest first."""


@runtime_checkable
class Steerable(Engine, Protocol):
    def steer(self, speed: float) -> None:
        """Aim every mover at (0, 0), in the loop that a user of the engine would write."""


def start(name: str, layout: Layout) -> Engine:
    """Imports only the engine that is asked for, so that its process holds no other."""
    engine: Engine
    if name == OURS:
        from .ours import Ours

        engine = Ours(layout)
    elif name in PYMUNK:
        from .chipmunk import Chipmunk

        engine = Chipmunk(layout, hashed=name == "pymunk hash")
    elif name == BARE_ESPER:
        from .bare_esper import BareEsper

        engine = BareEsper(layout)
    else:
        from .box2d import Box2d

        engine = Box2d(layout)
    for piece in layout.movers:
        engine.add(piece)
    return engine
