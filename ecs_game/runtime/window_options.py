"""How a scene asks to be shown. It needs no pygame."""

from dataclasses import dataclass
from typing import Literal

from ..core.look import Color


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
    random_seed: bool = False
    """If this is the first scene and no seed is given, each launch in a real window gets a new one."""
    smooth: bool = True
    """Blend pixels when scaling. Turn it off for pixel art."""
    pause_when_unfocused: bool = False
    """Stop the ticks and the sound while the player is in another window."""

    def __post_init__(self) -> None:
        sides = self.size if isinstance(self.size, tuple | list) else ()
        if len(sides) != 2 or not all(isinstance(side, int) and 0 < side <= 16384 for side in sides):
            raise ValueError(f"Window size is {self.size!r}. Give two whole numbers from 1 to 16384, as in (800, 600).")
        if self.fullscreen_mode not in ("desktop", "exclusive"):
            raise ValueError(f"Window fullscreen_mode is {self.fullscreen_mode!r}. Give 'desktop' or 'exclusive'.")
