"""The keys, the footer that shows them, and what the options screen offers."""

from ecs_game import Input

from ..keycaps import Hint, names_of
from ..options import OPTIONS_KEYS, GameOptions
from .scores import SAVES
from .sound import FOLDER

ACTIONS = {
    "serve": ("space", "enter", "mouse_left", "pad_a"),
    "pause": ("p", "pad_start"),
    "restart": ("r", "pad_y"),
    "options": OPTIONS_KEYS,
    "autoplay": (),  # only the autoplayer holds it, to keep its scores out of the player's table
}
CONTROLS = "Arrows, mouse or pad  move      Space or A  serve      P  pause      R  restart"
OPTIONS = GameOptions(
    SAVES, ("left", "right", "serve", "pause", "restart", "options"), ACTIONS, sample=FOLDER / "paddle.wav"
)


def hints(controls: Input) -> list[Hint]:
    return [
        ([*names_of(controls.keys("left")), *names_of(controls.keys("right")), "Mouse"], "move"),
        (names_of(controls.keys("serve"), pad=True), "serve"),
        *((names_of(controls.keys(action)), action) for action in ("pause", "restart", "options", "back")),
    ]
