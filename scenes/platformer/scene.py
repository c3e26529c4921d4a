"""Puts the platformer together."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ecs_game import Input, Music, ReplaceScene, Scene, Stage, World
from ecs_game.components import Position
from ecs_game.systems import add_standard_systems, animate

from ..options import take_keys
from ..pause import pause
from ..theme import leave, window_for
from . import autoplay, effects, hud, records, rules
from .controls import ACTIONS, OPTIONS, add_footer
from .level import BUILT_IN, load_level
from .media import ASSETS, SKY
from .parts import Hero, Run


@dataclass
class Platformer(Scene):
    """Run and jump to the flag, then race your own ghost."""

    window = replace(window_for("Platformer"), background=SKY)

    level: int | Path = 1
    """A built-in level, or a text or Tiled file of your own."""

    def __post_init__(self) -> None:
        if isinstance(self.level, int) and not 1 <= self.level <= len(BUILT_IN):
            raise ValueError(f"there is no level {self.level}. Give 1 to {len(BUILT_IN)}, or the path of a level file.")

    def setup(self, world: World) -> None:
        path = BUILT_IN[self.level - 1] if isinstance(self.level, int) else Path(self.level)
        world.add_resource(Input(ACTIONS))
        world.add_resource(Music(ASSETS / "music.wav", volume=0.5))
        add_standard_systems(world)
        load_level(world, path)
        records.load_records(world, path)
        add_footer(world)
        OPTIONS.load(world)

        for system in (take_keys, leave, partial(pause, options=OPTIONS), self.restart):
            world.add_system(system)
        for system in (rules.come_back, rules.move_lifts, rules.patrol):
            world.add_system(system)
        for system in (
            rules.keep_time,
            rules.collect_coins,
            rules.meet_enemies,
            rules.bounce_on_springs,
            rules.light_lanterns,
            rules.fall_in,
            rules.reach_goal,
            records.keep_records,
            records.move_ghost,
            effects.pose_hero,
            effects.turn_characters,
            effects.show_what_happened,
        ):
            world.add_system(system, Stage.REACT, before=animate)
        world.add_system(hud.draw_hud, Stage.DRAW)

    def restart(self, world: World, dt: float) -> None:
        controls = world.resource(Input)
        if controls.just_pressed("restart") or (world.resource(Run).finished and controls.just_pressed("again")):
            OPTIONS.keep_for_restart(world)
            world.emit(ReplaceScene(self))

    def status(self, world: World) -> dict[str, Any]:
        run, (_, _, hero) = world.resource(Run), next(world.query(Hero, Position))
        return {
            "finished": run.finished,
            "seconds": round(run.ticks / world.tick_rate, 2),
            "best": world.resource(records.Records).best.seconds,
            "coins": run.coins,
            "falls": run.falls,
            "x": hero.x,
            "y": hero.y,
        }

    def autoplay(self, world: World) -> None:
        autoplay.play(world)
