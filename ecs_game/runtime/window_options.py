"""How a scene asks to be shown. It needs no pygame."""

from dataclasses import dataclass
from typing import Literal

from ..core.look import Color

BACKENDS = ("auto", "gpu", "software")


@dataclass(frozen=True, kw_only=True)
class Window:
    """How a scene is shown. The game sees a screen of `size` pixels, which is scaled to fit the real window."""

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
    scaling: Literal["fit", "whole"] = "fit"
    """As large as fits, or only by a whole number, which keeps all the pixels of pixel art equal."""
    backend: Literal["auto", "gpu", "software"] = "auto"
    """What draws. "auto" takes the GPU if there is one. The first scene decides for the whole game."""
    pause_when_unfocused: bool = False
    """Stop the ticks and the sound while the player is in another window."""

    def __post_init__(self) -> None:
        sides = self.size if isinstance(self.size, tuple | list) else ()
        if len(sides) != 2 or not all(isinstance(side, int) and 0 < side <= 16384 for side in sides):
            raise ValueError(f"Window size is {self.size!r}. Give two whole numbers from 1 to 16384, as in (800, 600).")
        if self.fullscreen_mode not in ("desktop", "exclusive"):
            raise ValueError(f"Window fullscreen_mode is {self.fullscreen_mode!r}. Give 'desktop' or 'exclusive'.")
        if self.scaling not in ("fit", "whole"):
            raise ValueError(f"Window scaling is {self.scaling!r}. Give 'fit' or 'whole'.")
        if self.backend not in BACKENDS:
            raise ValueError(f"Window backend is {self.backend!r}. Give 'auto', 'gpu' or 'software'.")
