"""Results, carried resources, fades, and the pause without the focus."""

from dataclasses import dataclass, field

import pytest
from games import post

from ecs_game import Input, PopScene, PushScene, ReplaceScene, Saves, Scene, Window
from ecs_game.graphics.backend import pygame

TICK = 1 / 60


@dataclass
class Answer:
    text: str


@dataclass
class Bag:
    things: list[str] = field(default_factory=list)


def take_answers(world, dt):
    world.resource(Bag).things += [answer.text for answer in world.events(Answer)]


class Room(Scene):
    window = Window(size=(40, 30), background=(200, 0, 0))

    def setup(self, world):
        self.found = world.try_resource(Bag)
        world.add_resource(Bag())
        self.read = world.resource(Bag)
        world.add_system(take_answers)


class Cellar(Room):
    window = Window(size=(20, 10), background=(0, 0, 200))


def send(game, *events):
    for event in events:
        game.world.emit(event)
    game.step()


def test_a_result_is_an_event_of_the_scene_below_once(play):
    game = play(Room())
    game.step(2)
    send(game, PushScene(Room()))
    send(game, PopScene(Answer("yes")))
    game.step(3)
    assert (game.world.resource(Bag), game.events(Answer)) == (Bag(["yes"]), [Answer("yes")])


def test_a_result_waits_under_a_push_and_goes_to_a_replacement(play):
    game = play(Room())
    send(game, PushScene(Room()))
    send(game, PopScene(result=Answer("first")), PushScene(Room()))
    send(game, PopScene())
    send(game, PushScene(Room(), carry=[Bag]))
    send(game, PopScene(result=Answer("second")), ReplaceScene(Cellar(), carry=[Bag]))
    send(game, PushScene(Room(), carry=[Bag]))
    assert game.world.resource(Bag) == Bag(["first", "second"])
    send(game, PopScene())
    send(game, PopScene())
    assert not game.running


def test_a_save_holds_a_result_that_has_not_been_read(play):
    saves, game = Saves("rooms", [Answer, Bag]), play(Room())
    send(game, PushScene(Room()))
    send(game, PopScene(result=Answer("yes")))
    saves.save_world(game.world, "slot")
    other = play(Room(), saves=game.world)
    saves.load_world(other.world, "slot")
    other.step(2)
    assert other.world.resource(Bag) == Bag(["yes"])


@pytest.mark.parametrize("change", [PushScene, ReplaceScene])
def test_a_carried_resource_is_there_in_setup_and_outlasts_its_default(play, change):
    game = play(Room())
    bag = game.world.resource(Bag)
    send(game, change(Cellar(), carry=[Bag]))
    assert game.scene.found is game.scene.read is game.world.resource(Bag) is bag
    game.world.add_resource(other := Bag())
    assert game.world.resource(Bag) is other


def test_forgetting_to_carry_is_explained(play):
    game = play(Room())
    game.world.add_resource(Answer("yes"))
    send(game, ReplaceScene(Cellar()))
    with pytest.raises(KeyError, match=r"no Answer resource.* scene before, give carry=\[Answer\] to ReplaceScene"):
        game.world.resource(Answer)
    with pytest.raises(KeyError, match=r"no Room resource. Add one first: world.add_resource\(Room\(...\)\).$"):
        game.world.resource(Room)


def test_carrying_a_missing_resource_is_explained(play):
    with pytest.raises(KeyError, match="ReplaceScene carries Answer, but Room has no such resource"):
        send(play(Room()), ReplaceScene(Cellar(), carry=[Answer]))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: PushScene(Room(), carry=Bag), r"PushScene carry is .*Give a list of the resources' classes"),
        (lambda: ReplaceScene(Room(), carry=[Bag()]), r"ReplaceScene carry is \[Bag\(things"),
        (lambda: ReplaceScene(Room(), fade=-1), "ReplaceScene fade is -1. Give a finite number of seconds"),
        (lambda: PopScene(fade=True), "PopScene fade is True"),
        (lambda: PopScene(result=Answer), "The result Answer is a class"),
    ],
)
def test_a_wrong_change_is_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_a_window_fades_out_of_the_old_scene_and_into_the_new_one(open_loop):
    loop, seen = open_loop(Room()), []
    loop.game.top.world.emit(ReplaceScene(Cellar(), fade=8 * TICK))
    for _ in range(9):
        loop.frame(TICK + 1e-9)
        red, _, blue, _ = loop.game.canvas.surface.get_at((5, 5))
        seen.append((round(red, -1), round(blue, -1), loop.game.top.world.tick))
    fading_out = [(150, 0, 0), (100, 0, 0), (50, 0, 0), (0, 0, 0)]
    assert seen == [*fading_out, (0, 50, 1), (0, 100, 2), (0, 150, 3), (0, 200, 4), (0, 200, 5)]


def test_with_no_window_a_fade_is_left_out(play):
    game = play(Room())
    send(game, ReplaceScene(Cellar(), fade=5))
    game.step()
    assert (game.world.tick, game.frame().get_at((5, 5))) == (1, pygame.Color(0, 0, 200))


class Watchful(Scene):
    window = Window(size=(40, 30), pause_when_unfocused=True)

    def setup(self, world):
        world.add_system(self.pause)

    def pause(self, world, dt):
        if world.resource(Input).focus_lost:
            world.emit(PushScene(Paused()))


class Paused(Scene):
    def setup(self, world):
        pass


def test_one_tick_sees_the_focus_go_and_then_the_game_waits_for_it(open_loop):
    loop = open_loop(Watchful())
    loop.frame(TICK)
    post(pygame.WINDOWFOCUSLOST)
    for _ in range(5):
        loop.frame(3 * TICK)
    assert (loop.game.ticks, type(loop.game.top.scene)) == (2, Paused)
    post(pygame.WINDOWFOCUSGAINED)
    loop.frame(TICK)
    assert loop.game.ticks == 3


@pytest.mark.parametrize(("scene", "ticks"), [(Watchful(), 3), (Room(), 12)])
def test_a_driver_loses_the_focus(play, scene, ticks):
    game = play(scene)
    first = game.world
    game.set_focus(False)
    game.step(10)
    game.set_focus(True)
    game.step(2)
    assert sum(world.tick for world in {first, game.world}) == ticks
