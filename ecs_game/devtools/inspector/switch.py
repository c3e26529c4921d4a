"""The F3 key: all of the inspector that a game carries while it is off."""

from typing import TYPE_CHECKING

from ...graphics.backend import pygame
from ...runtime.game import Game
from ...runtime.tool import Tool
from ...runtime.window.display import Display

if TYPE_CHECKING:
    from .session import Inspector


class Switch(Tool):
    """Adds an `Inspector` to the game's tools, and takes it away again."""

    def __init__(self, game: Game, display: Display) -> None:
        self.game = game
        self.display = display
        self.inspector: Inspector | None = None

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key != pygame.K_F3:
            return False
        if self.inspector is None:
            from .session import Inspector

            self.inspector = Inspector(self.game, self.display)
            self.game.tools.append(self.inspector)
        else:
            self.game.tools.remove(self.inspector)
            self.inspector.close()
            self.inspector = None
        return True
