import pytest

from ecs_game import Atlas
from ecs_game.components import Animation, Clip, Renderable
from ecs_game.systems import AnimationEnded, animate

CLIPS = {"run": Clip(["a", "b", "c"], 0.05), "die": Clip(["x", "y"], [0.1, 0.05], loop=False)}


def film(world, entity, ticks):
    """A letter for each tick, and "!" for each event."""
    shown = ""
    for _ in range(ticks):
        world.run_system(animate)
        shown += world.get(entity, Renderable).image + "!" * len(world.events(AnimationEnded))
    return shown


def test_a_loop_gives_each_frame_its_exact_ticks_for_good(world):
    assert film(world, world.spawn(Animation(CLIPS), Renderable()), 1800) == "aaabbbccc" * 200


def test_frames_between_ticks_keep_their_rate(world):
    hero = world.spawn(Animation({"run": Clip(["a", "b"], 1 / 24)}), Renderable())
    assert film(world, hero, 500) == "aaabb" * 100


def test_a_clip_that_does_not_loop_ends_once_and_holds(world):
    hero = world.spawn(animation := Animation(CLIPS, "die"), Renderable())
    assert film(world, hero, 9) == "xxxxxxyyy!"
    assert world.events(AnimationEnded) == [AnimationEnded(hero, "die")]
    animation.play("die")
    assert (film(world, hero, 3), animation.ended, animation.frame) == ("yyy", True, 1)
    animation.play("die", restart=True)
    assert film(world, hero, 9) == "xxxxxxyyy!"


def test_only_another_clip_starts_from_its_beginning(world):
    hero = world.spawn(animation := Animation(CLIPS), Renderable())
    assert "".join(animation.play("run") or film(world, hero, 1) for _ in range(5)) == "aaabb"
    animation.play("die")
    assert (film(world, hero, 7), animation.clip) == ("xxxxxxy", "die")


@pytest.mark.parametrize(
    ("clip", "speed", "expected"),
    [
        ("run", 0, "aaaaaaa"),
        ("run", 0.5, "aaaaaab"),
        ("run", 3, "abcabca"),
        ("run", 12, "abcabca"),
        ("die", 99, "y!yyyyyy"),
    ],
)
def test_speed(world, clip, speed, expected):
    assert film(world, world.spawn(Animation(CLIPS, clip, speed=speed), Renderable()), 7) == expected


def test_atlas_frames_go_on_after_a_restore(world):
    sheet = Atlas("hero.png", 16)
    hero = world.spawn(Animation({"run": Clip(sheet[n] for n in range(3))}), Renderable())
    world.run_system(animate, ticks=4)
    snapshot = world.snapshot()
    world.run_system(animate, ticks=9)
    expected = world.state_hash()
    world.restore(snapshot)
    world.run_system(animate, ticks=9)
    assert (world.get(hero, Renderable).image, world.state_hash()) == (sheet[2], expected)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Clip("a.png"), "Clip frames is 'a.png'. Give a list of files or tiles"),
        (lambda: Clip([]), r"Clip frames is \[\]"),
        (lambda: Clip(range(2)), r"Clip frames is \(0, 1\)"),
        (lambda: Clip(Atlas("a.png", 8)), "Clip frames is Atlas"),
        (lambda: Clip(["a"], 0), "Clip seconds is 0. Give a number above 0"),
        (lambda: Clip(["a", "b"], [1]), "one for each of the 2 frames"),
        (lambda: Animation({}), "Animation clips is {}. Give a dict"),
        (lambda: Animation({"run": ["a"]}), "Animation clips is"),
        (lambda: Animation(CLIPS, speed=-1), "Animation speed is -1"),
        (lambda: Animation(CLIPS).play("rnu"), "Unknown clip 'rnu'. Did you mean 'run'. Known clips: run, die."),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises((ValueError, KeyError), match=message):
        make()


def test_a_bad_edit_names_the_entity(world):
    world.get(world.spawn(Animation(CLIPS)), Animation).speed = -1
    with pytest.raises(ValueError, match="Entity 1: Animation speed is -1"):
        world.run_system(animate)
