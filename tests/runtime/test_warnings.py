"""A doubtful world gets one warning, and a sound one none."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from ecs_game import Atlas, Canvas, ReplaceScene, Scene, Stage, World
from ecs_game.components import (
    Acceleration,
    Collider,
    Emitter,
    Label,
    PlayerControlled,
    Position,
    Renderable,
    TileLayer,
    Timer,
    Tween,
    Velocity,
)
from ecs_game.core import audit
from ecs_game.core.diagnostics import warn, warnings_of
from ecs_game.scenes import DEMOS, Menu, Swarm
from ecs_game.systems import CollisionStarted, add_standard_systems

LATER = 2 * audit.INTERVAL


class Holding(Scene):
    def __init__(self, *components, standard=True, system=None, stage=None):
        self.components, self.standard, self.system, self.stage = components, standard, system, stage

    def setup(self, world):
        if self.standard:
            add_standard_systems(world)
        if self.system:
            world.add_system(self.system, self.stage)
        world.spawn(*self.components)


@dataclass
class Sprite(Renderable):
    frame: int = 0


class Hitbox(Collider):
    pass


class Target(Position):
    pass


@pytest.fixture
def said(capsys):
    return lambda: [line.removeprefix("ecs-game: warning: ") for line in capsys.readouterr().err.splitlines()]


def test_a_kind_is_printed_once_and_is_no_state(world, said):
    before = world.state_hash()
    warn(world, "kind", "First.")
    warn(world, "kind", "Second.")
    warn(World(), "kind", "Another world's.")
    assert said() == ["First.", "Another world's."]
    assert warnings_of(world) == ["First."]
    assert world.state_hash() == before


def test_code_with_no_world_warns_the_running_one(play, said):
    game, other = play(Holding(system=lambda world, dt: warn(None, "kind", "Odd."))), play(Holding())
    game.step(3)
    assert (said(), warnings_of(game.world), warnings_of(other.world)) == (["Odd."], ["Odd."], [])


@pytest.mark.parametrize(
    ("components", "message"),
    [
        ([Renderable(radius=3)], "has Renderable but no Position, so it is not drawn. Add Position(0, 0)."),
        ([Label("Hi")], "has Label but no Position, so it is not drawn."),
        ([TileLayer(16)], "has TileLayer but no Position, so it is not drawn and does not collide."),
        ([Collider.circle(3)], "has Collider but no Position, so it does not collide."),
        ([Emitter(Renderable(radius=1))], "has Emitter but no Position, so it gives off nothing."),
        ([Position(), Acceleration(0, 9)], "has Acceleration but no Velocity, so it does not move. Add Velocity(0"),
        ([Position(), PlayerControlled(9)], "has PlayerControlled but no Velocity, so it does not move."),
        ([Target(), Label("Hi")], "Target does not count: use ecs_game.components.Position."),
        ([type("Position", (), {})(), Label("Hi")], "Position does not count: use ecs_game.components.Position."),
        ([Position(), Sprite(radius=3)], "has Sprite, a subclass of Renderable, which the built-in systems ignore"),
        ([Position(), Hitbox.circle(3)], "Give it a plain Collider, and put your own fields in a second component."),
    ],
)
def test_a_doubtful_entity(play, said, components, message):
    game = play(Holding(*components))
    game.step()
    [warning] = said()
    assert warning.startswith("Entity 1 ") and message in warning
    game.world.spawn(*components)
    game.step(LATER)
    assert said() == []


def draw_score(world, dt):
    world.resource(Canvas).draw(Label("0"), (9, 9))


def draw_looks(world, dt):
    for _, place, look in world.query(Position, Renderable):
        world.resource(Canvas).draw(look, place)


def recolor(world, dt):
    for _, look in world.query(Renderable):
        look.color = "red"


def move(world, dt):
    for _, place, velocity in world.query(Position, Velocity):
        place.x += velocity.x * dt


@pytest.mark.parametrize(
    ("component", "system", "stage", "verb"),
    [
        (Renderable(radius=3), None, None, "draws"),
        (Renderable(radius=3), recolor, None, "draws"),
        (Renderable(radius=3), draw_score, Stage.DRAW, "draws"),
        (Velocity(1, 0), None, None, "acts on"),
        (Timer(1), move, None, "acts on"),
    ],
)
def test_no_standard_systems(play, said, component, system, stage, verb):
    play(Holding(Position(), component, standard=False, system=system, stage=stage)).step()
    assert said() == [
        f"Entity 1 has {type(component).__name__}, but no system {verb} it. "
        "Call add_standard_systems(world), from ecs_game.systems, in the scene's setup."
    ]


def draw_list(world, dt):
    for entity, label in world.query(Label):
        world.resource(Canvas).draw(label, (50, 20 * entity))


def lay_out(world, dt):
    for entity, _ in world.query(Label, without=Position):
        world.add(entity, Position())
    world.spawn(Label("Next"))


@pytest.mark.parametrize(
    "scene",
    [
        Holding(Position(), Velocity(1, 0), standard=False, system=move),
        Holding(Position(), Renderable(radius=3), standard=False, system=draw_looks, stage=Stage.DRAW),
        Holding(Renderable(radius=3, visible=False), Collider.circle(3)),
        Holding(Position(), Target(), Renderable(radius=3), Sprite()),
        Holding(Label("First"), system=lay_out),
        Holding(Label("Row"), system=draw_list, stage=Stage.DRAW),
    ],
    ids=["own movement", "own drawing", "put away", "subclasses as data", "completed a tick later", "placed by hand"],
)
def test_a_sound_game_gets_none(play, said, scene):
    play(scene).step(LATER + 1)
    assert said() == []


@pytest.mark.parametrize("demo", [*DEMOS, Menu])
def test_a_demo_gets_none(play, said, demo):
    game = play(Swarm(count=20) if demo is Swarm else demo(), autoplay=True)
    game.step(4 * LATER)
    game.frame()
    assert said() == []


def test_later_spawns_and_additions_are_checked_but_not_removals(play, said):
    game = play(Holding(Position(), Renderable(radius=3)))
    game.step()
    game.world.remove(1, Position)
    game.step(LATER)
    game.world.restore(game.world.snapshot())
    game.step(LATER)
    assert said() == []
    later = game.world.spawn(Position(), Acceleration(0, 9))
    game.step(LATER)
    game.world.add(later, PlayerControlled(9))
    game.step(LATER)
    assert [line[:27] for line in said()] == ["Entity 2 has Acceleration b", "Entity 2 has PlayerControll"]


def test_an_unedited_world_is_checked_once_and_a_crowd_by_its_first(play, monkeypatch):
    checked = []
    monkeypatch.setattr(audit, "CHECKS", [lambda world, entity, components: checked.append(entity)])
    game = play(Holding(Position(), Velocity(1, 0), Renderable(radius=3)))
    game.step(2 * LATER)
    assert checked == [1]
    for _ in range(1000):
        game.world.spawn(Position())
    game.step(LATER)
    assert checked == [1, 2]


def test_a_restarted_scene_keeps_its_warning_and_does_not_print_it_again(play, said):
    game = play(Holding(Label("Hi")))
    game.world.emit(ReplaceScene(game.scene))
    game.step(3)
    assert len(said()) == len(warnings_of(game.world)) == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Renderable((1.0, 0.5, 0)), "Renderable color (1.0, 0.5, 0) is almost black"),
        (lambda: Label("Hi", [0.2, 0.4, 1, 1]), "from 0 to 255, not to 1. Give (51, 102, 255, 255)."),
        (lambda: Renderable("hero.png"), "which is the first argument. Write Renderable(image='hero.png')."),
        (lambda: Renderable(Path("hero.png")), "Write Renderable(image='hero.png')."),
        (lambda: Renderable(Atlas("tiles.png", 16)[0, 0]), "gives an image as the color"),
        (lambda: Renderable([(0, 0), (9, 0), (0, 9)]), "which is the first argument. Write Renderable(points=[...])."),
        (lambda: Renderable(anchor=(24, 48)), "Renderable anchor (24, 48) is far outside it: an anchor is in shares"),
        (lambda: Label("Hi", anchor=(0, 20)), "not in pixels. (0, 0) is the top left"),
    ],
)
def test_a_doubtful_color_or_anchor(play, said, make, message):
    game = play(Holding(system=lambda world, dt: make()))
    game.step(2)
    [warning] = said()
    assert message in warning and warnings_of(game.world) == [warning]


@pytest.mark.parametrize("color", ["#ff8000", (1, 1, 1), (0.0, 0.0, 0.0), (255.0, 0.5, 0), (255 / 360, 128 / 360, 0)])
def test_a_sound_color(play, said, color):
    play(Holding(system=lambda world, dt: Renderable(color))).step()
    assert said() == []


def slide_to_a_sensor(world, *more, end=100, **options):
    add_standard_systems(world)
    world.spawn(Position(0, 0), Collider.circle(5), Tween().to(Position, "x", end, seconds=0.2), *more)
    world.spawn(Position(60, 8), Collider.box(10, 10, **{"sensor": True} | options))
    met = []
    for _ in range(15):
        world.step()
        met += world.events(CollisionStarted)
    return met


def test_a_static_collider_that_is_tweened_into_a_still_sensor(world, said):
    assert slide_to_a_sensor(world) == []
    assert said() == [
        "Entity 1 is tweened into the sensor of entity 2, but neither has a Velocity, and two static colliders "
        "never meet. Add Velocity(0, 0) to entity 1, and kinematic=True to its Collider."
    ]


def test_with_a_velocity_it_meets_the_sensor(world, said):
    assert slide_to_a_sensor(world, Velocity(0, 0))
    assert said() == []


@pytest.mark.parametrize("change", [{"end": 40}, {"sensor": False}, {"mask": 2}])
def test_a_tweened_door_that_could_meet_no_sensor_gets_none(world, said, change):
    slide_to_a_sensor(world, **change)
    assert said() == []
