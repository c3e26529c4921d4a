"""Puts Breakout together."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from ecs_game import Input, ReplaceScene, Scene, Stage, World
from ecs_game.systems import ButtonChosen, add_standard_systems, follow_parents

from ..options import take_keys
from ..pause import pause
from ..theme import add_frame, window_for
from . import armour, autoplay, hud, pierce, powers, rules, scores, sound, sparks, streak, title
from .controls import ACTIONS, CONTROLS, OPTIONS, hints
from .court import build_court, lay_bricks
from .levels import BUILT_IN, read_level
from .parts import Brick, Match


@dataclass
class Breakout(Scene):
    """Clear five levels of bricks with a paddle and a ball."""

    window = replace(window_for("Breakout"), random_seed=True)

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
        levels = tuple(map(read_level, files))
        world.add_resource(Match(levels, first, self.rules == "pierce", level=first))
        world.add_resource(scores.HighScores(scores.slot_for(self.rules, None if files is BUILT_IN else levels[0])))
        world.add_resource(streak.Streak())
        world.add_resource(Input(ACTIONS))
        add_standard_systems(world)
        add_frame(world, "Breakout", CONTROLS, hints)
        world.resource(Input).bind("back", "escape", "pad_back")
        OPTIONS.load(world)
        self._add_systems(world)
        build_court(world)
        lay_bricks(world)
        scores.load_scores(world)
        title.open_title(world)

    def _add_systems(self, world: World) -> None:
        for system in (take_keys, partial(pause, options=OPTIONS), self._switch_rules, rules.steer_paddle, rules.serve):
            world.add_system(system)
        for system in (
            title.close_title,
            rules.restart,
            rules.aim,
            rules.break_bricks,
            rules.keep_ball_lively,
            rules.finish_level,
            sparks.throw_sparks,  # while a lost ball is still there
            rules.lose_ball,
            streak.count_streak,
            scores.record_score,
            armour.crack_bricks,
            sparks.throw_confetti,
        ):
            world.add_system(system, Stage.REACT, before=follow_parents)  # so that cracks come and go at once
        if self.rules == "pierce":
            world.add_system(pierce.note_heading)
            world.add_system(pierce.reverse_at_corners, Stage.REACT, before=rules.aim)
            world.add_system(pierce.reset_court, Stage.REACT)
        else:
            world.add_system(powers.size_paddle, before=rules.steer_paddle)
            world.add_system(powers.soften_bricks)
            for system in (powers.drop_capsules, powers.catch_capsules, powers.split_balls, powers.end_powers):
                world.add_system(system, Stage.REACT)
            world.add_system(sparks.light_balls, Stage.REACT)
        world.add_system(sound.play_sounds, Stage.REACT)
        world.add_system(hud.draw_hud, Stage.DRAW)
        world.add_system(hud.draw_messages, Stage.DRAW)

    def _switch_rules(self, world: World, dt: float) -> None:
        if any(chosen.name == title.SWITCH for chosen in world.events(ButtonChosen)):
            OPTIONS.keep_for_restart(world)
            world.emit(ReplaceScene(replace(self, rules="classic" if self.rules == "pierce" else "pierce")))

    def status(self, world: World) -> dict[str, Any]:
        match = world.resource(Match)
        return {
            "score": match.score,
            "lives": match.lives,
            "level": match.level,
            "bricks_left": len(world.query(Brick)),
            "result": match.result,
        }

    def autoplay(self, world: World) -> None:
        autoplay.play(world)
