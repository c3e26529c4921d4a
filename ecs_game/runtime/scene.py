"""Scenes, and the events that change them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from ..core.checks import require_instance
from ..core.doubts import check_fade, declare_misuse, declare_use
from ..core.world import World
from .window_options import Window


class Scene:
    """A recipe for a world. Make it a dataclass, and its fields are its `--set` options.

    Game state belongs in the world, where snapshots see it, and not on the scene.
    """

    window: ClassVar[Window | None] = None
    """None keeps the window of the scene before, or the default one."""
    overlay: ClassVar[bool] = False
    """Draw over the frozen scene below, as a pause screen does."""
    tick_rate: ClassVar[float] = 60
    """The ticks a second of its world."""

    def setup(self, world: World) -> None:
        """Add the systems, resources and entities."""
        raise NotImplementedError(f"Scene {type(self).__name__} needs a method setup(self, world).")

    def status(self, world: World) -> dict[str, Any]:
        """The scene's own figures, for `--json` and for tests."""
        return {}

    def autoplay(self, world: World) -> None:
        """Play one tick in the player's place, by pressing `Input` actions. `--autoplay` calls it."""


def require_scene(scene: object) -> None:
    require_instance(scene, "scene")
    if not isinstance(scene, Scene):
        raise TypeError(f"{scene!r} is not a scene. Pass an instance of a class that extends Scene.")
    if not isinstance(scene.window, Window | None):
        raise TypeError(f"{type(scene).__name__}.window is {scene.window!r}. Write window = Window(size=(800, 600)).")


@dataclass(frozen=True)
class PushScene:
    """Emit it to freeze the present scene and start `scene` on top."""

    scene: Scene
    _: KW_ONLY
    fade: float = 0.0
    """The seconds in which the window fades to black and back. It takes no ticks."""
    carry: Sequence[type] = ()
    """The types of this world's resources that the new scene gets too."""

    def __post_init__(self) -> None:
        _check_change(self)


@dataclass(frozen=True)
class ReplaceScene:
    """Emit it to end the top scene and start `scene` in its place."""

    scene: Scene
    _: KW_ONLY
    fade: float = 0.0
    """The seconds in which the window fades to black and back. It takes no ticks."""
    carry: Sequence[type] = ()
    """The types of this world's resources that the new scene gets too."""

    def __post_init__(self) -> None:
        _check_change(self)


@dataclass(frozen=True)
class PopScene:
    """Emit it to end the top scene and go back to the one below. Popping the last one ends the game."""

    result: object = None
    """Any object. The scene below gets it as an event."""
    _: KW_ONLY
    fade: float = 0.0
    """The seconds in which the window fades to black and back. It takes no ticks."""

    def __post_init__(self) -> None:
        require_instance(self.result, "result")
        check_fade("PopScene fade", self.fade)


@dataclass(frozen=True)
class Quit:
    """Emit it to end the game."""


def _check_change(change: PushScene | ReplaceScene) -> None:
    name, carry = type(change).__name__, change.carry
    require_scene(change.scene)
    check_fade(f"{name} fade", change.fade)
    if not (isinstance(carry, list | tuple) and all(isinstance(kind, type) for kind in carry)):
        raise TypeError(f"{name} carry is {carry!r}. Give a list of the resources' classes, as in carry=[Inventory].")
    object.__setattr__(change, "carry", tuple(carry))


declare_use("event", PushScene, ReplaceScene, PopScene, Quit)
declare_misuse(Scene, "event", "To go there, use world.emit(ReplaceScene({})), or PushScene.")
