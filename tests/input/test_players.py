"""Several players, each with a pad or a part of the keyboard."""

import pytest

from ecs_game import Input, PopScene, PushScene, Scene
from ecs_game.components import Acceleration, Character, Collider, PlayerControlled, Position, Velocity
from ecs_game.input.events import InputEvent
from ecs_game.systems import add_standard_systems, player_input

KEYS = {1: {"left": "a", "right": "d", "fire": "space"}, 2: {"left": "left", "right": "right", "fire": "enter"}}


class Duel(Scene):
    def setup(self, world):
        world.add_resource(Input({"fire": "pad_a", "pause": ["p", "pad_start"]}, player_keys=KEYS))
        add_standard_systems(world)
        for number in (1, 2):
            world.spawn(Position(0, 0), Velocity(), PlayerControlled(60, player=number))


def holding(controls, action):
    return [number for number in (1, 2, 3, 4) if controls.player(number).held(action)]


def test_each_player_has_own_keys_and_all_the_pad_keys():
    controls = Input({"fire": ["pad_a", "x"]}, player_keys=KEYS)
    keys = [controls.player(number).keys("fire") for number in (1, 2, 3)]
    assert keys == [("space", "pad_a"), ("enter", "pad_a"), ("pad_a",)]
    controls.press_key("enter")
    assert (holding(controls, "fire"), controls.held("fire"), controls.players) == ([2], True, (2,))
    controls.bind("fire", "pad_b")
    assert controls.player(2).keys("fire") == ("enter", "pad_b")


def test_with_no_player_keys_the_first_player_has_the_keyboard():
    controls = Input()
    controls.press_key("a")
    controls.player(3).press_key("pad_left")
    assert (holding(controls, "left"), controls.players) == ([1, 3], (1, 3))


def test_a_game_that_names_no_player_hears_all_as_one(world):
    world.add_resource(controls := Input({"fire": "pad_a"}))
    first, second = controls.player(1), controls.player(2)
    first.press_key("left_stick_right", 0.6)
    second.press_key("left_stick_right")
    assert [round(each.axis("horizontal"), 2) for each in (controls, first, second)] == [1, 0.5, 1]
    first.press("fire")
    second.press("fire")
    world.step()
    first.release("fire")
    assert (controls.held("fire"), controls.just_released("fire"), first.just_released("fire")) == (True, False, True)


def test_each_player_steers_one_entity(world):
    world.add_resource(Input(player_keys=KEYS))
    entities = [world.spawn(Velocity(), PlayerControlled(10, player=number)) for number in (1, 2, None)]
    world.resource(Input).press_key("right")
    world.run_system(player_input)
    assert [world.get(entity, Velocity).x for entity in entities] == [0, 10, 10]


def test_a_driver_presses_for_one_player(play):
    game = play(Duel())
    game.hold("right", 30, player=2)
    game.press("left", player=1)
    assert [round(position.x) for _, position in game.world.query(Position)] == [-1, 30]


def test_players_stay_across_scenes_and_may_leave_under_a_pause_screen(play):
    game = play(Duel())
    for number in (2, 1):
        game.press("fire", player=number)
    game.world.emit(PushScene(Duel()))
    game.step()
    assert game.world.resource(Input).players == (1, 2)
    game.world.resource(Input).remove_player(1)
    game.press("fire", player=4)
    game.world.emit(PopScene())
    game.step()
    assert game.world.resource(Input).players == (2, 4)


def test_a_pad_held_into_a_scene_stays_its_players(start):
    game = start(Duel())
    game.feed(InputEvent("key", "pad_a", 1.0, player=2))
    game.top.world.emit(PushScene(Duel()))
    game.tick()
    controls = game.top.world.resource(Input)
    assert (holding(controls, "fire"), controls.player(2).just_pressed("fire")) == ([2], False)
    game.release_keys()
    assert (holding(controls, "fire"), controls.held("fire")) == ([], False)


def test_no_tap_is_lost_while_another_player_holds_the_same_button(start):
    game = start(Duel())
    game.feed(InputEvent("key", "pad_a", 1.0, player=1))
    for strength in (1.0, 0.0) * 3:
        game.feed(InputEvent("key", "pad_a", strength, player=2))
    seen = []
    game.top.world.add_system(lambda world, dt: seen.append(world.resource(Input).player(2).just_pressed("fire")))
    for _ in range(4):
        game.tick()
    assert seen == [True, True, True, False]


def test_a_fifth_pad_is_heard_but_is_no_player(start):
    game = start(Duel())
    game.feed(InputEvent("key", "pad_a", 1.0, player=5))
    controls = game.top.world.resource(Input)
    assert (controls.held("fire"), controls.players) == (True, ())


def test_a_snapshot_holds_the_players(play):
    game = play(Duel())
    game.world.resource(Input).player(2).press("right")
    snapshot, before = game.world.snapshot(), game.world.state_hash()
    game.world.resource(Input).remove_player(2)
    assert game.world.state_hash() != before
    game.world.restore(snapshot)
    controls = game.world.resource(Input)
    assert (game.world.state_hash(), controls.players, holding(controls, "right")) == (before, (2,), [2])
    controls.player(2).release("right")
    game.step()
    assert not controls.held("right")


@pytest.mark.parametrize("number", [0, 5, True, "1", 1.0])
def test_a_wrong_player_is_refused(number):
    with pytest.raises(ValueError, match=r"There is no player .*Give a whole number from 1 to 4"):
        Input().player(number)


def test_players_share_the_cursor():
    controls = Input()
    controls.player(1).pointer_visible = False
    assert not controls.pointer_visible and not controls.player(2).pointer_visible
    with pytest.raises(ValueError, match=r"Input pointer_visible is 'no'. Give True or False"):
        controls.pointer_visible = "no"


def test_the_keyboard_joins_nobody_who_has_no_keys():
    controls = Input({"choose": "enter"}, player_keys={1: {}})
    controls.press_key("enter")
    assert controls.just_pressed("choose") and controls.players == ()


def test_a_players_keys_are_checked():
    for keys in ([{"fire": "space"}], {"fire": "space"}):
        with pytest.raises(TypeError, match=r"Give a dict by the players' numbers: player_keys=.1: .'fire': 'space'"):
            Input(player_keys=keys)
    with pytest.raises(TypeError, match=r"The keys of player 1 are 'wasd'. Give a dict"):
        Input(player_keys={1: "wasd"})
    with pytest.raises(ValueError, match="unknown key 'return'"):
        Input(player_keys={2: {"fire": "return"}})


def test_a_character_hears_its_player_or_everyone(play):
    game = play(Duel())
    characters = [Character(player=player) for player in (1, 2, True, False)]
    for place, character in enumerate(characters):
        game.world.spawn(Position(100 * place, 0), Velocity(), Acceleration(0, 900), Collider.box(8, 8), character)
    game.hold("right", 2, player=2)
    assert [character.move for character in characters] == [0, 1, 1, 0]


def test_a_game_can_add_a_player_who_has_pressed_nothing(play):
    game = play(Duel())
    game.world.resource(Input).add_player(3)
    game.step()
    assert game.world.resource(Input).players == (3,)
