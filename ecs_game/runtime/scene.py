"""Scenes, and the events that change them."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from ..core.checks import require_instance
from ..core.look import Color
from ..core.world import World


@dataclass(frozen=True, kw_only=True)
class Window:
    """How a scene is shown. The picture is always `size` pixels, and is scaled to fit the real window."""

    title: str = "ecs-game"
    """For the title bar."""
    size: tuple[int, int] = (800, 600)
    background: Color = "black"
    """Each frame starts filled with this."""
    resizable: bool = True
    """Whether the player can drag the window to another size."""
    fullscreen: bool = False
    """Start in fullscreen. F11 switches."""
    fullscreen_mode: Literal["desktop", "exclusive"] = "desktop"
    """Cover the desktop as it is, or set the monitor to the resolution nearest to `size`."""
    smooth: bool = True
    """Blend pixels when scaling. Turn it off for pixel art."""

    def __post_init__(self) -> None:
        sides = self.size if isinstance(self.size, tuple | list) else ()
        if len(sides) != 2 or not all(isinstance(side, int) and 0 < side <= 16384 for side in sides):
            raise ValueError(f"Window size is {self.size!r}. Give two whole numbers from 1 to 16384, as in (800, 600).")
        if self.fullscreen_mode not in ("desktop", "exclusive"):
            raise ValueError(f"Window fullscreen_mode is {self.fullscreen_mode!r}. Give 'desktop' or 'exclusive'.")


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

    def __post_init__(self) -> None:
        require_scene(self.scene)


@dataclass(frozen=True)
class ReplaceScene:
    """Emit it to end the top scene and start `scene` in its place."""

    scene: Scene

    def __post_init__(self) -> None:
        require_scene(self.scene)


@dataclass(frozen=True)
class PopScene:
    """Emit it to end the top scene and go back to the one below. Popping the last one ends the game."""


@dataclass(frozen=True)
class Quit:
    """Emit it to end the game."""
