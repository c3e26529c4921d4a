"""The colours, the frame and the way out that all demos share."""

from collections.abc import Callable

from ecs_game import Canvas, Input, PopScene, Stage, Window, World
from ecs_game.components import Collider, Label, Position, Renderable
from ecs_game.geometry import Box

from .keycaps import Hint, draw_hints, read_hints

NIGHT = "#12162a"
PANEL = "#1c2240"
RULE = "#2b335c"
SLATE = "#56608f"
MIST = "#97a1cc"
PAPER = "#f2f4ff"
RED = "#ff4d5e"
ORANGE = "#ff9f45"
YELLOW = "#ffd84d"
GREEN = "#52d98b"
BLUE = "#4db8ff"
VIOLET = "#b388ff"
RAINBOW = (BLUE, GREEN, YELLOW, ORANGE, RED, VIOLET)

FIELD = Box(0, 52, 800, 516)  # between the two bars
FOOTER = Box(0, 568, 800, 32)
FRAME_Z = 100


def window_for(title: str) -> Window:
    return Window(title=f"{title} - ecs-game", size=(800, 600), background=NIGHT)


def add_frame(world: World, title: str, controls: str, hints: Callable[[Input], list[Hint]] | None = None) -> None:
    """A bar with the title above, and one with the controls below. Esc leaves the scene.

    A game whose keys can be changed gives `hints`, which are shown in place of `controls`.
    """
    text = f"{controls}      Esc  back"
    world.spawn(Position(400, 26), Renderable(PANEL, size=(800, 52), z=FRAME_Z))
    world.spawn(Position(20, 27), Label(title, PAPER, size=22, align="left", z=FRAME_Z))
    world.spawn(Position(400, 584), Renderable(PANEL, size=(800, 32), z=FRAME_Z), Label(text, MIST, size=13, z=FRAME_Z))
    add_key_caps(world, FOOTER, PANEL, hints or (lambda _: read_hints(text)))
    world.resource(Input).bind("back", "escape")
    world.add_system(leave)


def add_key_caps(world: World, area: Box, color: str, hints: Callable[[Input], list[Hint]]) -> None:
    """Draw the controls over the plain `Label` that names them. That stays, since replays of 0.1.0 check its text."""

    def draw_key_caps(world: World, dt: float) -> None:
        canvas = world.resource(Canvas)
        canvas.draw(Renderable(color, size=(area.width, area.height), hud=True), area.center)
        draw_hints(canvas, hints(world.resource(Input)), *area.center)

    world.add_system(draw_key_caps, Stage.DRAW)


def add_caption(world: World, *components: object) -> int:
    """An empty label at the right of the title bar."""
    return world.spawn(Position(780, 27), Label("", MIST, size=16, align="right", z=FRAME_Z), *components)


def add_grid(world: World) -> None:
    for x in range(50, 800, 50):
        world.spawn(Position(x + 0.5, 300), Renderable(PANEL, size=(1, 600), z=-1))
    for y in range(100, 600, 50):
        world.spawn(Position(400, y + 0.5), Renderable(PANEL, size=(800, 1), z=-1))


def add_walls(world: World, *, floor: bool = True) -> None:
    """Unseen walls round the field."""
    for x in (FIELD.left - 50, FIELD.right + 50):
        world.spawn(Position(x, 300), Collider.box(100, 1000))
    for y in (FIELD.top - 50, FIELD.bottom + 50) if floor else (FIELD.top - 50,):
        world.spawn(Position(400, y), Collider.box(1000, 100))


def leave(world: World, dt: float) -> None:
    if world.resource(Input).just_pressed("back"):
        world.emit(PopScene())


def hold(world: World, **actions: bool) -> None:
    """For autoplayers: keep each action down while its flag is true."""
    controls = world.resource(Input)
    for action, down in actions.items():
        (controls.press if down else controls.release)(action)
