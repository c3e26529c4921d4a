"""Each rule by itself: spawn, run, assert. The `world` fixture comes with the framework."""

from ecs_game import Stage, World
from ecs_game.components import Velocity
from ecs_game.systems import add_standard_systems

from components.actors import Coin, Mine
from components.progress import Progress
from entities import spawn_coin, spawn_mine, spawn_player
from systems.coins import collect_coins
from systems.mines import arm_mines, explode_mines


def test_a_mine_waits_for_its_fuse(world: World) -> None:
    mine = spawn_mine(world, 100, 100)
    world.run_system(arm_mines, ticks=55)
    assert not world.has(mine, Velocity)
    world.run_system(arm_mines, ticks=10)
    assert world.has(mine, Velocity)


def test_a_coin_scores_and_brings_a_coin_and_a_mine(world: World) -> None:
    add_standard_systems(world)
    world.add_system(collect_coins, Stage.REACT)
    world.add_resource(Progress())
    spawn_player(world, 100, 100)
    coin = spawn_coin(world, 110, 100)
    world.step()
    assert world.resource(Progress).score == 10
    assert not world.alive(coin)
    assert len(list(world.query(Coin))) == len(list(world.query(Mine))) == 1


def test_two_mines_at_once_take_only_the_last_life(world: World) -> None:
    add_standard_systems(world)
    world.add_system(explode_mines, Stage.REACT)
    world.add_resource(Progress(lives=1))
    player = spawn_player(world, 100, 100)
    for x in (85, 115):
        world.get(spawn_mine(world, x, 100), Mine).fuse = 0
    world.run_system(arm_mines)
    world.step()
    assert world.resource(Progress).lives == 0
    assert not world.alive(player)
