"""The hooks by which a recorder, an inspector or the like follows a running game."""

from typing import TYPE_CHECKING

from ..graphics.canvas import Canvas
from .scene import Scene

if TYPE_CHECKING:
    from pygame.event import Event

    from ..graphics.panes import Pane
    from .game import Game, RunningScene


class Tool:
    """Each hook does nothing, until a tool overrides it."""

    game: "Game"
    needs_pointer = False  # the cursor then shows, even if the scene hides it

    def open(self, game: "Game") -> None:
        """The game is about to set up its first scene."""
        self.game = game

    def before_setup(self, scene: Scene) -> None:
        """A scene is about to be set up."""

    def scene_started(self, layer: "RunningScene") -> None:
        """A scene has been set up, and is not yet on the stack."""

    def before_tick(self) -> None:
        """The top scene has all its input, an autoplayer's too, and is about to step."""

    def after_tick(self) -> None:
        """The tick is counted, and the scene changes that it asked for are made."""

    def after_draw(self, canvas: Canvas) -> None:
        """The scenes have drawn a frame."""

    def close(self) -> None:
        """The game is over, by whatever cause. Its worlds are still open."""

    # Only in a window

    def handle(self, event: "Event") -> bool:
        """Whether the tool has taken this event, which the game then does not get."""
        return False

    def before_frame(self, seconds: float) -> float:
        """How much game time passes in a frame that took `seconds`."""
        return seconds

    def draw_over(self, pane: "Pane") -> None:
        """Draw on the window, over a finished frame. Screenshots and GIFs keep the frame itself."""

    def survive(self, error: Exception) -> bool:
        """Whether the window stays open after the game raised this."""
        return False
