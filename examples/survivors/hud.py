"""The figures at the top of the screen."""

from dataclasses import dataclass

from rules import DAWN
from things import BLUE, GOLD, Enemy, Night

from ecs_game import World
from ecs_game.components import Column, Label, ProgressBar, ScreenAnchor


@dataclass
class Hud:
    clock: int
    gems: int
    horde: int
    kills: int


def add_hud(world: World) -> None:
    clock = world.spawn(Label("", GOLD, size=26, outline=2, hud=True))
    gems = world.spawn(ProgressBar(0, size=(280, 10), color=BLUE, hud=True))
    world.spawn(Column([clock, gems], gap=4), ScreenAnchor("top"))
    horde = world.spawn(Label("", outline=2, align="left", hud=True), ScreenAnchor("top_left"))
    kills = world.spawn(Label("", outline=2, align="right", hud=True), ScreenAnchor("top_right"))
    world.add_resource(Hud(clock, gems, horde, kills))


def update_hud(world: World, dt: float) -> None:
    hud, night = world.resource(Hud), world.resource(Night)
    world.get(hud.clock, Label).text = f"Dawn in {DAWN - int(night.seconds)}"
    world.get(hud.gems, ProgressBar).value = night.gems / night.gems_needed
    world.get(hud.horde, Label).text = f"Horde {len(world.query(Enemy)):,}"
    world.get(hud.kills, Label).text = f"Slain {night.kills:,}"
