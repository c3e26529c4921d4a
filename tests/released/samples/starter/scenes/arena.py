"""The game's one scene."""

from dataclasses import dataclass
from typing import Any

from ecs_game import Input, Quit, ReplaceScene, Scene, Stage, Window, World
from ecs_game.systems import add_standard_systems

from components.progress import Progress
from entities import NIGHT, random_spot, spawn_coin, spawn_field, spawn_mine, spawn_player
from systems.autopilot import autopilot
from systems.coins import collect_coins
from systems.hud import draw_hud
from systems.mines import arm_mines, explode_mines


@dataclass
class Arena(Scene):
    """Take coins and dodge mines. The fields are options: `--set mines=10`."""

    window = Window(title="starter", size=(800, 600), background=NIGHT)

    mines: int = 2

    def setup(self, world: World) -> None:
        world.add_resource(Input({"again": "space", "quit": "escape"}))
        world.add_resource(Progress())

        add_standard_systems(world)
        world.add_system(arm_mines)
        world.add_system(self.leave)
        world.add_system(collect_coins, Stage.REACT)
        world.add_system(explode_mines, Stage.REACT)
        world.add_system(draw_hud, Stage.DRAW)

        spawn_field(world)
        spawn_player(world, 400, 310)
        spawn_coin(world, *random_spot(world))
        for _ in range(self.mines):
            spawn_mine(world, *random_spot(world))

    def leave(self, world: World, dt: float) -> None:
        """Quit, or start afresh once the game is over."""
        controls = world.resource(Input)
        if controls.just_pressed("quit"):
            world.emit(Quit())
        elif controls.just_pressed("again") and world.resource(Progress).lives == 0:
            world.emit(ReplaceScene(self))

    def status(self, world: World) -> dict[str, Any]:
        progress = world.resource(Progress)
        return {"score": progress.score, "lives": progress.lives}

    def autoplay(self, world: World) -> None:
        autopilot(world)
