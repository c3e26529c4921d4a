"""Puts the slingshot game together."""

from dataclasses import dataclass
from typing import Any

from ecs_game import Input, Scene, Stage, World
from ecs_game.systems import add_standard_systems

from ..pause import pause
from ..theme import add_frame, window_for
from . import autoplay, effects, records, rules, sling, view
from .levels import LEVELS
from .parts import Goblin, Siege

ACTIONS = {
    "pull": ("mouse_left",),
    "fire": ("space", "enter", "pad_a"),
    "pause": ("p", "pad_start"),
    "restart": ("r", "pad_y"),
    "autoplay": (),  # only the autoplayer holds it, to keep its scores out of the player's records
}
CONTROLS = "Drag and let go  shoot      Arrows  aim      Space  shoot      P  pause      R  restart"


@dataclass
class Slingshot(Scene):
    """Topple the goblins' towers with a few stones."""

    window = window_for("Slingshot")

    level: int = 1
    """The level to start at."""

    def __post_init__(self) -> None:
        if not 1 <= self.level <= len(LEVELS):
            raise ValueError(f"there is no level {self.level}. Give 1 to {len(LEVELS)}.")

    def setup(self, world: World) -> None:
        world.add_resource(Input(ACTIONS))
        world.add_resource(Siege(self.level))
        world.add_resource(records.Records())
        add_standard_systems(world)
        add_frame(world, "Slingshot", CONTROLS)
        world.resource(Input).bind("back", "escape", "pad_back")
        for system in (pause, sling.fly, sling.aim_and_shoot, rules.go_on):  # so that one press does one thing
            world.add_system(system)
        for system in (
            sling.land,
            rules.take_blows,
            rules.break_pieces,
            rules.explode,
            rules.judge,
            records.record_score,
            effects.throw_shards,
            effects.show_damage,
            effects.play_sounds,
        ):
            world.add_system(system, Stage.REACT)
        for system in (view.draw_ropes, view.draw_sling, view.draw_hud):
            world.add_system(system, Stage.DRAW)
        view.build_scenery(world)
        records.load_records(world)
        rules.start_level(world)

    def status(self, world: World) -> dict[str, Any]:
        siege = world.resource(Siege)
        return {
            "level": siege.level,
            "score": siege.banked + siege.score,
            "stones": siege.stones,
            "goblins": len(list(world.query(Goblin))),
            "result": siege.result,
        }

    def autoplay(self, world: World) -> None:
        autoplay.play(world)
