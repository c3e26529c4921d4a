"""Between two ticks, everything is drawn in step."""

import pytest

from ecs_game import Camera, Canvas, Scene, Stage, Window
from ecs_game.components import Parent, Position, Renderable, Rotation, Velocity
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.game import Game
from ecs_game.systems import add_standard_systems, drawn_position, render, reset_interpolation

RED, BLUE = (255, 0, 0), (0, 0, 255)
HERO = 1


class Run(Scene):
    """A red hero that moves by 10 pixels a tick."""

    window = Window(size=(400, 200))

    def __init__(self, zoom):
        self.zoom = zoom

    def setup(self, world):
        add_standard_systems(world)
        world.spawn(Position(100, 100), Velocity(600, 0), Renderable(RED, size=(4 / (self.zoom or 1),) * 2))
        if self.zoom:
            world.add_resource(Camera(target=HERO, zoom=self.zoom))


@pytest.fixture(params=[None, 0.25, 1, 4], ids="zoom {}".format)
def game(request):
    game = Game(Run(request.param))
    game.zoom, game.world = request.param or 1, game.top.world
    game.blue = Renderable(BLUE, size=(4 / game.zoom,) * 2)
    yield game
    game.close()


def tick(game, action=None, stage=Stage.REACT):
    """Run a tick that has been drawn before, with an action in it."""
    game.draw()
    if action is not None:
        game.world.add_system(system := lambda world, dt: action(world), stage=stage)
    game.tick()
    if action is not None:
        game.world.remove_system(system)


def centre(game, color, blend):
    return pygame.mask.from_threshold(game.draw(blend).surface, color, (1, 1, 1)).get_bounding_rects()[0].center


def gaps(game):
    """From the hero to the blue box, at three moments of the tick."""
    return {tuple(pygame.Vector2(centre(game, BLUE, at)) - centre(game, RED, at)) for at in (0, 0.5, 1)}


def test_a_child_spawned_in_setup_is_drawn_with_its_parent(game):
    game.world.add(HERO, Rotation(90))
    arm = game.world.spawn(Position(), Parent(HERO, (20 / game.zoom, 0)))
    game.world.spawn(Position(), Parent(arm, (20 / game.zoom, 0)), game.blue)
    before = game.world.state_hash()
    assert tuple(pygame.Vector2(centre(game, BLUE, 0)) - centre(game, RED, 0)) == pytest.approx((0, 40), abs=1)
    assert game.world.state_hash() == before


@pytest.mark.parametrize("stage", [Stage.UPDATE, Stage.REACT])
def test_a_spawned_body_is_in_step(game, stage):
    def spawn(world):
        world.spawn(Position(world.get(HERO, Position).x, 100 + 20 / game.zoom), Velocity(600, 0), game.blue)

    tick(game)
    tick(game, spawn, stage)
    assert gaps(game) == {(0, 20)}


@pytest.mark.parametrize("stage", [Stage.UPDATE, Stage.REACT, Stage.FINISH])
@pytest.mark.parametrize("is_new", [True, False])
def test_a_spawned_or_attached_child_is_in_step(game, stage, is_new):
    child = game.world.spawn(*[] if is_new else [Position(112, 104), game.blue])
    tick(game)
    parts = [Position(), game.blue] if is_new else []
    tick(game, lambda world: [world.add(child, part) for part in (Parent(HERO, (0, 20 / game.zoom)), *parts)], stage)
    assert gaps(game) == {(0, 20)}


def test_a_teleported_body_and_its_child_are_in_step(game):
    other = game.world.spawn(Position(100, 100 - 60 / game.zoom), Velocity(600, 0))
    game.world.spawn(Position(), Parent(other), game.blue)
    tick(game)
    tick(game, lambda world: setattr(world.get(other, Position), "y", 100 + 20 / game.zoom), Stage.UPDATE)
    assert gaps(game) == {(0, 20)}


def test_a_game_can_ask_for_a_cut(game):
    def hop(world):
        world.get(other, Position).y += 10 / game.zoom
        reset_interpolation(world, other)

    other = game.world.spawn(Position(100, 100 + 10 / game.zoom), Velocity(600, 0), game.blue)
    tick(game, hop)
    assert gaps(game) == {(0, 20)}


def test_a_fast_entity_that_a_system_moves_glides_from_its_second_tick(game):
    game.world.get(HERO, Velocity).x = 3000
    game.world.spawn(position := Position(100, 100 + 20 / game.zoom), game.blue)
    for _ in range(2):
        tick(game, lambda world: setattr(position, "x", position.x + 50))
    assert gaps(game) == {(0, 20)}


@pytest.mark.parametrize("before_render", [True, False])
def test_a_bar_drawn_by_hand_is_in_step(game, before_render):
    def bar(world, dt):
        world.resource(Canvas).draw(game.blue, drawn_position(world, HERO) - (0, 20 / game.zoom), z=1)

    game.world.add_system(bar, stage=Stage.DRAW, **{"before": render} if before_render else {})
    tick(game)
    assert gaps(game) == {(0, -20)}


def test_a_cycle_of_parents_does_not_hang_the_first_frame(game):
    first = game.world.spawn(Position(), game.blue)
    game.world.add(first, Parent(game.world.spawn(Position(), Parent(first))))
    assert centre(game, RED, 1)


@pytest.mark.parametrize("ask", [drawn_position, reset_interpolation])
def test_an_entity_with_no_position_is_refused(world, ask):
    world.add_resource(Canvas((1, 1)))
    with pytest.raises(LookupError, match="has no Position"):
        ask(world, world.spawn())
