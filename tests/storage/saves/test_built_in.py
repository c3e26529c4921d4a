"""Every exported type can be saved, and the files of earlier releases still load."""

from pathlib import Path

import pytest

import ecs_game
from ecs_game import Saves, Scene, World, components, geometry, systems
from ecs_game.core.resources import is_derived
from ecs_game.runtime.seats import seat_of
from ecs_game.storage.saves import built_in, catalog

SAMPLES = Path(__file__).parents[2] / "saves" / "samples"
SAVES = Saves("sample")
WEDGE = [(0, 0), (8, 0), (0, 4)]
NOT_STATE = {
    "Arrays",
    "FlowField",
    "GameFileError",
    "Input",
    "Look",
    "Point",
    "Query",
    "Saves",
    "Scene",
    "Snapshot",
    "World",
} | {kind.__name__ for kind in built_in.SCENE_CHANGES}


def examples():
    c, atlas, box = components, ecs_game.Atlas("sheet.png", 8, names=["a", "b"]), geometry.Box(0, 0, 9, 9)
    tile = ecs_game.Tile(atlas["a"], slope=(0, 1), properties={"damage": 2}, frames=[(atlas[1], 0.5)])
    thing = ecs_game.MapObject(box, tile=tile, points=(geometry.Vector(1, 2),), properties={"file": Path("a/b")})
    return [
        *(atlas, atlas[1, 2], box, tile, thing, ecs_game.Map(box, {"ground": 1}, objects=(thing,))),
        *(ecs_game.Camera(1, 2, limits=box), ecs_game.Window(), ecs_game.Stage.UPDATE),
        *(ecs_game.Music("a.ogg"), ecs_game.PlaySound(Path("a.wav"))),
        *(ecs_game.WorldSaved("slot"), ecs_game.SaveFailed("slot", "why")),
        *(geometry.Circle(1, 2, 3), geometry.contact(box, box), geometry.Side.TOP, geometry.Vector(1, 2)),
        *(c.Position(1, 2), c.Velocity(3, 4), c.Acceleration(5, 6), c.Collider.circle(2), c.PlayerControlled(3)),
        *(c.Renderable((1, 2, 3), image=atlas[0]), c.Label("hi"), c.TileLayer(8, [[None, tile]]), c.Character()),
        c.TileLayer(8, [[tile]]).cells,
        c.ScreenAnchor("top"),
        *(geometry.Polygon(WEDGE), geometry.Chain(WEDGE), geometry.Capsule((0, 0), (1, 2), 3), c.Rotation(30)),
        *(c.AngularVelocity(-5), c.HingeJoint(1, at=(2, 3), limits=(-4, 5)), c.DistanceJoint(1, 2, rope=True)),
        *(c.Clip(["a.png"]), c.Animation({"run": c.Clip([atlas[0], atlas[1]])}), c.Parent(1), c.Lifetime(2)),
        *(c.Button("play"), systems.Hit(1, geometry.Vector(1, 2), geometry.Vector(0, -1), 3.0, (4, 5))),
        *(c.Timer(1), c.Tween().to(c.Position, "x", 5, seconds=1), c.Particle(1), c.Emitter(c.Renderable(radius=1))),
        *(systems.Collision(1, 2), systems.CollisionStarted(1, 2, depth=1), systems.CollisionEnded(1, 2, (3, 4))),
    ]


def filled_in(kind):
    """An instance of a class that has no example, if its fields are simple enough to guess."""
    guesses = {"text": "a", "a number": 1, "true or false": True, "a list": (), "an object": geometry.Vector(1, 2)}
    needed = {name: field for name, field in (catalog.stored_fields(kind) or {}).items() if field.default is None}
    try:
        return kind(**{name: guesses[min(field.sorts, default="text")] for name, field in needed.items()})
    except (TypeError, ValueError, KeyError) as error:
        pytest.fail(f"Add a {kind.__name__} to examples(): {error}")


def exported():
    found = [getattr(module, name) for module in (ecs_game, components, geometry, systems) for name in module.__all__]
    return [kind for kind in found if isinstance(kind, type) and not (kind.__name__ in NOT_STATE or is_derived(kind))]


@pytest.mark.parametrize("kind", exported(), ids=lambda kind: kind.__name__)
def test_every_exported_type_comes_back_undeclared(world, kind):
    value = next((each for each in examples() if type(each) is kind), None) or filled_in(kind)
    entity, loaded = world.spawn(value), World()
    SAVES.save_world(world, "slot")
    seat_of(loaded).files = seat_of(world).files
    SAVES.load_world(loaded, "slot")
    assert loaded.state_hash() == world.state_hash()
    assert repr(loaded.get(entity, kind)) == repr(value)


def test_no_stored_name_of_the_engine_is_a_private_one():
    kinds = [kind for kind in catalog.Catalog([]).names if not built_in.adapter_of(kind)]
    assert len(kinds) > 30
    assert not [(kind, name) for kind in kinds for name in catalog.stored_fields(kind) or () if name.startswith("_")]


def test_a_private_field_with_no_stored_name_is_refused(world, monkeypatch, request):
    monkeypatch.delitem(built_in.PRIVATE_FIELDS["Camera"], "_cuts")
    catalog.stored_fields.cache_clear()
    request.addfinalizer(catalog.stored_fields.cache_clear)
    world.add_resource(ecs_game.Camera())
    with pytest.raises(TypeError, match=r"Resource: Camera has the private field _cuts\. Name it in"):
        SAVES.save_world(world, "slot")


class Empty(Scene):
    def setup(self, world):
        systems.add_standard_systems(world)


def test_the_sample_of_a_version_1_data_file_loads(play):
    world = play(Empty(), saves=SAMPLES).world
    assert SAVES.read(world, "data-1", {}) == {
        "name": "Zoë",
        "best": [("Ada", 120), ("Bo", 95.5)],
        "unlocked": {1, 3},
        "by_level": {2: float("inf")},
        "volumes": ecs_game.Volumes(0.5, 1, 0.25),
    }


def test_the_samples_of_version_2_load(play, tmp_path):
    world, picture = play(Empty(), saves=SAMPLES).world, tmp_path / "art/a.png"
    seat_of(world).files.folder = tmp_path
    assert SAVES.read(world, "data-2", {}) == {picture.as_posix(): 3}
    SAVES.load_world(world, "world-2")
    assert [look.image for _, look in world.query(components.Renderable)] == [picture, picture.as_posix()]


def test_the_sample_of_every_built_in_type_loads(play):
    world = play(Empty(), saves=SAMPLES).world
    SAVES.load_world(world, "types-1")
    loaded = {type(value): value for value in world.resource(list)}
    assert len(loaded) == 39
    assert loaded == {type(value): value for value in examples() if type(value) in loaded}


def test_the_sample_of_a_version_1_world_loads_and_runs_on(play):
    world = play(Empty(), saves=SAMPLES).world
    SAVES.load_world(world, "world-1")
    assert (world.tick, world.entities(), world.spawn()) == (8, [1, 2], 4)
    assert world.random.random() == World(seed=7).random.random()
    assert [(hit.a, hit.b, hit.side) for hit in world.events(systems.CollisionStarted)] == [(2, 1, "top")]
    assert world.get(1, components.TileLayer)[3, 0] == ecs_game.Tile(solid=True)
    assert len(systems.touching(world, 2)) == 1
    world.step()
    assert not world.events(systems.CollisionStarted)
    assert world.get(2, components.Position).y == pytest.approx(28, abs=0.1)
