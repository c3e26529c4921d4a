"""The title screen. It lies over the court in the same world, so the match's figures can be read at any tick."""

from ecs_game import Input, PopScene, PushScene, World
from ecs_game.components import Button, Label, Position, Renderable, Tween
from ecs_game.geometry import Box
from ecs_game.systems import ButtonChosen, spawn_menu

from ..options import Options, is_clicked
from ..theme import FIELD, MIST, NIGHT, RAINBOW
from .controls import OPTIONS
from .court import new_ball
from .parts import Match
from .powers import Power, capsule_look

LETTERS = (
    "##. ### ### ### #.# ### #.# ###",
    "#.# #.# #.. #.# #.# #.# #.# .#.",
    "##. ##. ##. ### ##. #.# #.# .#.",
    "#.# #.# #.. #.# #.# #.# #.# .#.",
    "##. #.# ### #.# #.# ### ### .#.",
)
HINTS = {Power.MULTI: "More balls", Power.WIDE: "A wider paddle", Power.PIERCE: "Plough through"}
SWITCH = "Switch rules"
OPTIONS_AREA = Box(120, 462, 240, 30)
Z = 20


class Title:
    """Marks each part of the title screen."""


def open_title(world: World) -> None:
    piercing = world.resource(Match).piercing
    world.pause_system("pause")
    world.spawn(Title(), Position(*FIELD.center), Renderable(NIGHT, size=(800, FIELD.height), opacity=0.96, z=Z))
    for row, line in enumerate(LETTERS):
        for column in (column for column, mark in enumerate(line) if mark == "#"):
            x, y = 70 + 22 * column, 120 + 22 * row
            wave = Tween().to(Position, "y", y - 8, seconds=1, ease="in_out", delay=column / 20, yoyo=True, repeat=True)
            world.spawn(Title(), Position(x, y), Renderable(RAINBOW[4 - row], size=(21, 21), rounding=3, z=Z), wave)
    for entity in spawn_menu(world, (240, 308), ["Play", SWITCH, "Leave"]):
        world.add(entity, Title())
    if piercing:
        hint = "Pierce rules: the ball ploughs through, but a miss puts every brick back"
        world.spawn(Title(), Position(400, 514), Label(hint, MIST, size=15, z=Z))
        return
    for x, (power, hint) in zip((151, 338, 556), HINTS.items(), strict=True):
        world.spawn(Title(), Position(x, 514), *capsule_look(power, Z))
        world.spawn(Title(), Position(x + 40, 514), Label(hint, MIST, size=15, align="left", z=Z))


def close_title(world: World, dt: float) -> None:
    """Whatever serves also starts the game, unless it is meant for a button."""
    if not any(world.query(Title)):
        return
    controls, chosen = world.resource(Input), [event.name for event in world.events(ButtonChosen)]
    on_a_button = chosen or any(button.held for _, button in world.query(Button))
    if "Leave" in chosen:
        world.emit(PopScene())
    elif not chosen and (controls.just_pressed("options") or is_clicked(world, OPTIONS_AREA)):
        world.emit(PushScene(Options(OPTIONS, OPTIONS.keys_in(world))))
    elif "Play" in chosen or (any(map(controls.just_pressed, ("serve", "pause", "restart"))) and not on_a_button):
        for entity, _ in world.query(Title):
            world.despawn(entity)
        world.resume_system("pause")
        new_ball(world)
