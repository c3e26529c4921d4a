"""Each engine behind one small interface."""

import math
from collections.abc import Iterable
from statistics import fmean
from typing import Protocol

from ..layouts import Layout, Piece
from ..workload import OURS, require

State = tuple[float, float, float, float]  # x, y and velocity

PYMUNK = ("pymunk tree", "pymunk hash")
ENGINES = (OURS, *PYMUNK, "Box2D")
BARE_ESPER = "bare esper"  # it knows only elastic circles in a room


class Engine(Protocol):
    def add(self, piece: Piece) -> None: ...
    def remove_oldest(self) -> None: ...
    def step(self) -> None: ...
    def states(self) -> Iterable[State]: ...
    def contacts(self) -> int: ...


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


def check_room(engine: Engine, layout: Layout) -> dict[str, float]:
    """Every body is still inside and they collide. A gas has kept moving, and a pile has come to rest."""
    contacts = 0
    for _ in range(3):
        engine.step()
        contacts += engine.contacts()
    states = list(engine.states())
    inside = sum(-10 < x < layout.width + 10 and -10 < y < layout.height + 10 for x, y, _, _ in states)
    speed = fmean(math.hypot(*state[2:]) for state in states)
    require(inside == len(states) == len(layout.movers), f"{inside} of {len(layout.movers)} bodies are inside")
    require(contacts > (3 * inside if layout.gravity else 0), f"there were {contacts} contacts in three ticks")
    require(speed < 5 if layout.gravity else 40 < speed < 160, f"the mean speed is {speed:.1f} px/s")
    return {"inside": inside, "contacts a tick": round(contacts / 3), "px/s": round(speed, 1)}
