"""Puts Breakout together."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ecs_game import Input, Scene, Stage, World
from ecs_game.systems import add_standard_systems

from ..pause import pause
from ..theme import add_frame, window_for
from . import autoplay, pierce, rules, shards
from .court import build_court, lay_bricks, new_ball
from .hud import draw_hud
from .levels import BUILT_IN, read_level
from .parts import Brick, Match


@dataclass
class Breakout(Scene):
    """Clear five levels of bricks with a paddle and a ball."""

    window = window_for("Breakout")

    level: int | Path = 1
    """The built-in level to start at, or a file of your own."""
    rules: Literal["classic", "pierce"] = "classic"
    """With "pierce" the ball ploughs through breakable bricks."""

    def __post_init__(self) -> None:
        if isinstance(self.level, int) and not 1 <= self.level <= len(BUILT_IN):
            raise ValueError(f"there is no level {self.level}. Give 1 to {len(BUILT_IN)}, or the path of a level file.")
        if self.rules not in ("classic", "pierce"):
            raise ValueError(f"there are no rules {self.rules!r}. Give 'classic' or 'pierce'.")

    def setup(self, world: World) -> None:
        files, first = (BUILT_IN, self.level) if isinstance(self.level, int) else ([self.level], 1)
        world.add_resource(Match(tuple(map(read_level, files)), first, self.rules == "pierce", level=first))
        world.add_resource(Input({"serve": ("space", "mouse_left"), "pause": "p", "restart": "r"}))
        add_standard_systems(world)
        add_frame(world, "Breakout", "Arrows or mouse  move      Space  serve      P  pause      R  restart")
        build_court(world)
        lay_bricks(world)
        new_ball(world)

        for system in (pause, rules.steer_paddle, rules.serve):
            world.add_system(system)
        for system in (
            rules.aim,
            rules.break_bricks,
            rules.keep_ball_lively,
            rules.finish_level,
            rules.restart,
            rules.lose_ball,
        ):
            world.add_system(system, Stage.REACT)
        world.add_system(shards.shatter_bricks, Stage.REACT, before=rules.break_bricks)
        world.add_system(shards.shrink_shards)
        world.add_system(draw_hud, Stage.DRAW)
        if self.rules == "pierce":
            world.add_system(pierce.note_heading)
            world.add_system(pierce.reverse_at_corners, Stage.REACT, before=rules.aim)
            world.add_system(pierce.reset_court, Stage.REACT)

    def status(self, world: World) -> dict[str, Any]:
        match = world.resource(Match)
        return {
            "score": match.score,
            "lives": match.lives,
            "level": match.level,
            "bricks_left": len(list(world.query(Brick))),
            "result": match.result,
        }

    def autoplay(self, world: World) -> None:
        autoplay.play(world)
