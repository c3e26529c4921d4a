"""Rewinding a game that saves and loads."""

from ecs_game import Saves, Scene

SAVES = Saves("game")


class Doing(Scene):
    def __init__(self, system):
        self.system = system

    def setup(self, world):
        world.add_system(self.system)


def test_ticks_that_are_run_again_write_nothing(window):
    player = window(Doing(lambda world, dt: SAVES.write(world, "tick", world.tick)))
    player.ticks(40)
    player.inspector.playback.go_to(20)
    player.ticks(0)
    assert (player.world.tick, SAVES.read(player.world, "tick", 0)) == (20, 39)


def test_a_load_starts_the_history_afresh(window):
    def load_once(world, dt):
        if world.tick == 5:
            SAVES.save_world(world, "slot")
        if world.tick == 50:
            SAVES.load_world(world, "slot")

    player = window(Doing(load_once))
    player.ticks(71)
    player.inspector.playback.go_to(0)
    player.ticks(0)
    assert player.world.tick == 7
