import pytest
from games import post

from ecs_game import Canvas, Input, Quit, Scene, Screen, Stage, Window
from ecs_game.components import Position, Renderable, Velocity
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.window.clock import TickClock
from ecs_game.runtime.window.display import letterbox
from ecs_game.systems import add_standard_systems

TICK = 1 / 60


class Watch(Scene):
    """Notes what each tick sees of "right": Pressed, Held, Released. A dot moves 20 pixels a tick."""

    window = Window(title="Watch", size=(200, 100), background="blue", smooth=False)

    def setup(self, world):
        self.seen = []
        add_standard_systems(world)
        world.add_system(self.look)
        self.dot = world.spawn(Position(10.5, 50.5), Velocity(1200, 0), Renderable("red", size=(1, 1)))

    def look(self, world, dt):
        controls = world.resource(Input)
        states = controls.just_pressed("right"), controls.held("right"), controls.just_released("right")
        self.seen.append("".join(letter for letter, state in zip("PHR", states, strict=True) if state))


def dot_x(loop):
    return [x for x in range(200) if loop.game.canvas.surface.get_at((x, 50)) == pygame.Color("red")]


@pytest.mark.parametrize("frame_rate", [20, 30, 59.94, 60, 144, 240])
@pytest.mark.parametrize("tick_rate", [30, 60, 240])
def test_ticks_keep_time_at_any_frame_rate(frame_rate, tick_rate):
    clock = TickClock()
    ticks = sum(clock.advance(1 / frame_rate, tick_rate) for _ in range(600))
    assert ticks == int(600 * tick_rate / frame_rate)


def test_a_stall_is_capped_and_its_backlog_dropped(open_loop):
    loop, counts = open_loop(Watch()), []
    for seconds in [5, TICK, TICK, TICK]:
        loop.frame(seconds)
        counts.append(loop.game.ticks)
    assert counts == [5, 6, 7, 8]


def test_a_tap_between_two_ticks_is_seen_once(open_loop):
    loop = open_loop(scene := Watch())
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        post(kind, key=pygame.K_RIGHT)
        loop.frame(1 / 240)
    for _ in range(6):
        loop.frame(1 / 240)
    assert scene.seen == ["PHR", ""]


def test_a_press_before_three_ticks_is_seen_once(open_loop):
    loop = open_loop(scene := Watch())
    post(pygame.KEYDOWN, key=pygame.K_RIGHT)
    loop.frame(1 / 20)
    assert scene.seen == ["PH", "H", "H"]


def test_losing_the_focus_releases_keys_once(open_loop):
    loop = open_loop(scene := Watch())
    post(pygame.KEYDOWN, key=pygame.K_RIGHT)
    for tick in range(13):
        if tick in (10, 11):
            post(pygame.WINDOWFOCUSLOST)
        if tick == 12:
            post(pygame.KEYUP, key=pygame.K_RIGHT)
        loop.frame(TICK)
    assert scene.seen == ["PH", *"H" * 9, "R", "", ""]


def test_frames_between_ticks_are_interpolated_but_a_teleport_is_not(open_loop):
    loop, places = open_loop(scene := Watch()), []
    for seconds in [0, TICK, TICK / 4, TICK / 4, TICK / 2]:
        loop.frame(seconds)
        places += dot_x(loop)
    assert places == [10, 10, 15, 20, 30]
    loop.game.top.world.add_system(lambda world, dt: world.get(scene.dot, Position).__setattr__("x", 150.5))
    loop.frame(TICK)
    assert dot_x(loop) == [150]  # it moves on from its new place
    loop.frame(TICK / 2)
    assert dot_x(loop) == [160]


def test_the_frame_rate_does_not_change_the_simulation(open_loop, start):
    unseen, loop = start(Watch()), open_loop(Watch())
    loop.limit = 7
    while loop.running:
        loop.frame(0.045)
    for _ in range(7):
        unseen.tick()
    assert loop.game.report() == unseen.report()


def test_draw_systems_get_the_canvas_and_the_frames_time(open_loop):
    loop, seen = open_loop(Watch()), []
    loop.game.top.world.add_system(lambda world, dt: seen.append((dt, world.resource(Canvas).frame_rate)), Stage.DRAW)
    loop.frame(0.05)
    assert seen == [(0.05, 20)]
    assert loop.game.top.world.try_resource(Canvas) is None


def test_closing_the_window_ends_the_loop(open_loop):
    loop = open_loop(Watch())
    post(pygame.QUIT)
    loop.run()
    assert not loop.game.running


def test_no_tick_follows_quit_in_the_same_frame(open_loop):
    loop = open_loop(Watch())
    loop.game.top.world.add_system(lambda world, dt: world.emit(Quit()))
    loop.frame(3 * TICK)
    assert loop.game.ticks == 1


@pytest.mark.parametrize(
    ("screen", "area"),
    [((800, 600), (0, 0, 800, 600)), ((1000, 300), (300, 0, 400, 300)), ((400, 500), (0, 100, 400, 300))],
)
def test_the_picture_is_as_large_as_fits(screen, area):
    assert letterbox((800, 600), screen) == area


def test_a_tall_window_has_bars_and_a_mapped_pointer(open_loop):
    loop = open_loop(Watch(), (400, 400))
    loop.frame(0)
    post(pygame.MOUSEMOTION, pos=(100, 120))
    loop.frame(0)
    assert tuple(loop.game.top.world.resource(Input).pointer) == (50, 10)
    column = [pygame.display.get_surface().get_at((0, y)) for y in (99, 100, 299, 300)]
    assert column == [pygame.Color(name) for name in ("black", "blue", "blue", "black")]


def test_a_window_that_comes_to_a_still_pointer_is_no_move_of_the_pointer(open_loop):
    loop = open_loop(Watch())
    loop.frame(0)
    controls = loop.game.top.world.resource(Input)
    post(pygame.WINDOWENTER)
    for moved in (False, True):
        post(pygame.MOUSEMOTION, pos=(100, 50))
        loop.frame(0)
        assert controls.pointer_moved == moved


def test_the_window_follows_the_scene(open_loop):
    loop = open_loop(Watch())
    assert pygame.display.get_caption()[0] == "Watch"
    loop.display.show(Canvas((64, 32)), Window(title="Next", size=(64, 32)))
    assert (pygame.display.get_caption()[0], pygame.display.get_surface().get_size()) == ("Next", (64, 32))


def test_a_title_shows_a_mark_for_what_is_not_text(open_loop):
    open_loop(Watch()).display.show(Canvas((64, 32)), Window(title="a\0b\ud800"))
    assert pygame.display.get_caption()[0] == "a\ufffdb\ufffd"


def test_quitting_pygame_in_a_system_is_explained(open_loop):
    loop = open_loop(Watch())
    loop.game.top.world.add_system(lambda world, dt: pygame.quit())
    with pytest.raises(RuntimeError, match=r"emit Quit\(\) instead"):
        loop.frame(TICK)


def test_a_system_and_f11_both_switch_to_fullscreen(open_loop):
    loop = open_loop(Watch())
    screen, snapshot = loop.game.top.world.resource(Screen), loop.game.top.world.snapshot()
    screen.fullscreen = True
    loop.frame(0)
    loop.game.top.world.restore(snapshot)
    assert loop.display.fullscreen and loop.game.top.world.resource(Screen).fullscreen
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F11, scancode=pygame.KSCAN_F11))
    loop.frame(0)
    assert not loop.display.fullscreen and not screen.fullscreen


def test_whole_scaling_leaves_wider_bars_but_still_shrinks():
    assert letterbox((320, 180), (1366, 768), "whole") == (43, 24, 1280, 720)
    assert letterbox((320, 180), (160, 180), "whole") == (0, 45, 160, 90)


@pytest.mark.parametrize(("field", "wanted"), [("scaling", "'fit' or 'whole'"), ("backend", "'auto', 'gpu' or")])
def test_a_wrong_option_is_refused(field, wanted):
    with pytest.raises(ValueError, match=rf"Window {field} is 'best'\. Give {wanted}"):
        Window(**{field: "best"})
