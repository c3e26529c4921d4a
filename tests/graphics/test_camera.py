"""The camera as game state: nothing here draws."""

import pytest

from ecs_game import Camera, Input, Scene, Window, World
from ecs_game.components import Position, Velocity
from ecs_game.geometry import Box
from ecs_game.graphics.lens import pose_of
from ecs_game.systems import add_standard_systems, move_camera


def follow(world, x=0, y=0, **options):
    position = Position(x, y)
    world.add_resource(camera := Camera(target=world.spawn(position), **options))
    world.run_system(move_camera)
    return camera, position


def test_it_starts_on_its_target_and_stays_when_that_is_gone(world):
    camera, _ = follow(world, 500, 70, smoothing=1, dead_zone=(50, 50), offset=(10, -20))
    assert (camera.x, camera.y) == (510, 50)
    world.despawn(camera.target)
    world.run_system(move_camera)
    assert (camera.x, camera.y) == (510, 50)


def test_the_target_drags_the_dead_zone(world):
    camera, position = follow(world, dead_zone=(100, 40))
    for place, centre in [((50, -20), (0, 0)), ((60, -25), (10, -5)), ((-40, 15), (10, -5)), ((-41, 16), (9, -4))]:
        position.x, position.y = place
        world.run_system(move_camera)
        assert (camera.x, camera.y) == centre


@pytest.mark.parametrize("tick_rate", [30, 60, 240])
def test_smoothing_is_the_time_by_which_it_trails_and_it_comes_to_rest(tick_rate):
    world = World(tick_rate=tick_rate)
    add_standard_systems(world)
    camera, position = follow(world, smoothing=0.1)
    world.add(camera.target, Velocity(200, 0))
    world.step(2 * tick_rate)
    assert position.x - camera.x == pytest.approx(20, abs=0.01)
    world.remove(camera.target, Velocity)
    world.step(2 * tick_rate)
    assert camera.x == position.x


def test_snap_cuts_to_the_target(world):
    camera, position = follow(world, smoothing=5)
    position.x = 900
    camera.snap()
    world.run_system(move_camera)
    assert camera.x == 900


@pytest.mark.parametrize(
    ("x", "zoom", "view"),
    [(-50, 1, (0, -100, 800, 600)), (5000, 1, (1200, -100, 800, 600)), (-50, 2, (0, 0, 400, 300))],
)
def test_limits_hold_the_view_and_a_smaller_map_is_centred(world, x, zoom, view):
    camera, _ = follow(world, x, 0, zoom=zoom, limits=Box(0, 0, 2000, 400))
    assert camera.view == Box(*view)


def test_screen_and_world():
    camera = Camera(1000, 50, zoom=4, size=(320, 180))
    assert camera.to_world((0, 90)) == (960, 50)
    assert camera.to_screen((1010, 40)) == (200, 50)


@pytest.mark.parametrize("late", [False, True])
def test_a_system_aims_through_it_with_no_window(play, late):
    aimed = []

    def aim(world, dt):
        if late:
            world.add_resource(Camera(1000, 0, zoom=2))
        aimed.append(world.resource(Camera).to_world(world.resource(Input).pointer))

    class Range(Scene):
        window = Window(size=(200, 100))

        def setup(self, world):
            world.add_resource(Camera(1000, 0, zoom=2))
            world.add_system(aim)

    play(Range()).click((120, 0))
    assert aimed[0] == (1010, -25)


def test_a_shake_dies_away_repeats_after_a_restore_and_leaves_the_game_alone(world):
    camera, _ = follow(world)
    camera.shake(8, 0.5)
    camera.shake(1, 60)
    start, generator = world.snapshot(), world.random.getstate()

    def jolts():
        world.restore(start)
        for _ in range(40):
            world.run_system(move_camera)
            assert world.resource(Camera).to_world((400, 300)) == (0, 0)
            yield pose_of(world.resource(Camera))[3:]

    sizes = [max(map(abs, jolt)) for jolt in jolts()]
    assert 4 < max(sizes) <= 8
    assert 0 < min(sizes[24:30]) <= max(sizes[24:30]) < 2
    assert not any(sizes[30:])
    assert list(jolts()) == list(jolts())
    assert world.random.getstate() == generator


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("x", float("nan"), "a finite number"),
        ("y", "top", "a finite number"),
        ("zoom", 0, "0.01 to 1000"),
        ("target", Position(1, 2), "an entity's id"),
        ("offset", 5, "two numbers"),
        ("dead_zone", (-1, 5), "a width and a height"),
        ("smoothing", -1, "seconds, 0 or more"),
        ("limits", (0, 0, 5, 5), "a Box"),
        ("size", (0, 5), "the screen's width and height"),
    ],
)
def test_a_bad_field_is_named_when_given_and_when_set(world, name, value, advice):
    message = f"Camera {name} is .* Give {advice}"
    with pytest.raises(ValueError, match=message):
        Camera(**{name: value})
    setattr(follow(world)[0], name, value)
    with pytest.raises(ValueError, match=message):
        world.run_system(move_camera)


@pytest.mark.parametrize(("arguments", "name"), [((-1,), "strength"), ((5, -1), "seconds")])
def test_a_bad_shake(arguments, name):
    with pytest.raises(ValueError, match=f"Camera shake {name} is -1"):
        Camera().shake(*arguments)
