"""The demos. They use only the public API, so any of them can be copied as the start of a game."""

from importlib import import_module
from typing import TYPE_CHECKING

if __name__ != "ecs_game.scenes":
    raise ImportError("Import this folder as ecs_game.scenes. Under another name its classes would be duplicates.")

if TYPE_CHECKING:
    from .breakout import Breakout
    from .intersection import Intersection
    from .menu import DEMOS, Menu
    from .overlap import Boxes, Circles
    from .platformer import Platformer
    from .sandbox import Sandbox
    from .slingshot import Slingshot
    from .swarm import Swarm
else:  # each demo is imported when it is asked for, so that one does not wait for all the others
    _MODULES = {"Boxes": "overlap", "Circles": "overlap", "DEMOS": "menu"}  # the rest are named after their module

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_MODULES.get(name, name.lower())}", __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


__all__ = [
    "DEMOS",
    "Boxes",
    "Breakout",
    "Circles",
    "Intersection",
    "Menu",
    "Platformer",
    "Sandbox",
    "Slingshot",
    "Swarm",
]
