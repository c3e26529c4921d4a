"""The keys, the footer that shows them, and what the options screen offers."""

from ecs_game import Input, World
from ecs_game.components import Label, Position, Renderable

from ..keycaps import Hint, names_of
from ..options import OPTIONS_KEYS, GameOptions
from ..theme import FOOTER, MIST, PANEL, add_key_caps
from .level import BAR
from .media import ASSETS
from .records import SAVES

ACTIONS = {
    "jump": ("space", "up", "w", "pad_a"),
    "pause": ("p", "pad_start"),
    "restart": ("r", "pad_y"),
    "options": OPTIONS_KEYS,
    "again": ("enter", "pad_x"),
    "back": ("escape", "pad_back"),
    "autoplay": (),  # no key: the autoplayer holds it, so that its runs set no record
}
CONTROLS = "Arrows  run      Space  jump      Down  drop      P  pause      R  restart      Esc  back"
OPTIONS = GameOptions(
    SAVES,
    ("left", "right", "jump", "down", "pause", "restart", "options"),
    ACTIONS,
    sample=ASSETS / "coin.wav",
    volumes=("music", "effects"),
)


def add_footer(world: World) -> None:
    bar = Renderable(PANEL, size=(800, BAR), hud=True)
    world.spawn(Position(400, 600 - BAR / 2), bar, Label(CONTROLS, MIST, size=13, hud=True))
    add_key_caps(world, FOOTER, PANEL, _hints)


def _hints(controls: Input) -> list[Hint]:
    return [
        (names_of(controls.keys("left")) + names_of(controls.keys("right")), "run"),
        (names_of(controls.keys("jump"), pad=True), "jump"),
        (names_of(controls.keys("down")), "drop"),
        *((names_of(controls.keys(action)), action) for action in ("pause", "restart", "options", "back")),
    ]
