"""What each character of a room's map stands for."""

from dataclasses import replace
from functools import partial

from state import Bat, Beacon, Door, Ember, Hero, Person, Walker

from ecs_game import Atlas, Legend, MapObject, Spawner, Tile, World
from ecs_game.components import Animation, Clip, Collider, Position, Renderable, Timer, Velocity
from ecs_game.geometry import Vector

CELL = 48
BODY = (24, 16)
BODIES, SCENERY = 2, 1  # collision layers: the hero and the bats meet the scenery, and pass through each other
GROUND = Atlas("assets/ground.png", CELL)
GRASS, ROAD, WATER, FLOOR, ROCK = (Tile(GROUND[index]) for index in range(5))
NAMES = ["hero", "stride", "keeper", "pedlar", "tree", "spire", "beacon", "way in", "way out", "ember", "bat", "flap"]
FIGURES = Atlas("assets/figures.png", (64, 96), names=NAMES)


def stand(world: World, thing: MapObject, figure: str, *components: object) -> None:
    """A figure's position is at its feet, so sorting by y puts the nearer one in front."""
    look = Renderable(image=FIGURES[figure], anchor=(0.5, 0.92), y_sort=True)
    world.spawn(Position(thing.x, thing.y + 12), look, *components)


def hero(world: World, thing: MapObject) -> None:
    clips = {"stand": Clip([FIGURES["hero"]]), "walk": Clip([FIGURES["stride"], FIGURES["hero"]], 0.12)}
    body = Collider.box(*BODY, layer=BODIES, mask=SCENERY)
    stand(world, thing, "hero", Walker(), Velocity(), body, Animation(clips), Timer(1.2, running=False))


def bat(world: World, thing: MapObject) -> None:
    velocity = Velocity(Vector.from_angle(world.random.randrange(4) * 90 + world.random.uniform(20, 70)))
    body = Collider.circle(12, bounce=1, layer=BODIES, mask=SCENERY)
    stand(world, thing, "bat", Bat(), velocity, body, Animation({"fly": Clip([FIGURES["bat"], FIGURES["flap"]])}))


def ember(world: World, thing: MapObject) -> None:
    if (place := Vector(thing.x, thing.y)) not in world.resource(Hero).embers:
        stand(world, thing, "ember", Ember(place), Collider.circle(14, sensor=True))


def door(figure: str, to: str) -> Spawner:
    return lambda world, thing: stand(world, thing, figure, Door(to), Collider.box(CELL, 8, sensor=True))


def solid(tile: Tile) -> Tile:
    """Paths go round tiles, and not round colliders. So whatever blocks the way stands on a solid tile."""
    return replace(tile, solid=True)


def legend(arrival: str) -> Legend:
    return {
        ".": GRASS,
        ":": ROAD,
        ",": FLOOR,
        "~": solid(WATER),
        "#": solid(ROCK),
        "T": (solid(GRASS), partial(stand, figure="tree")),
        "A": (solid(FLOOR), partial(stand, figure="spire")),
        "B": (solid(GRASS), lambda world, thing: stand(world, thing, "beacon", Beacon())),
        "K": (solid(GRASS), lambda world, thing: stand(world, thing, "keeper", Person("Keeper"))),
        "P": (solid(GRASS), lambda world, thing: stand(world, thing, "pedlar", Person("Pedlar"))),
        "D": (ROAD, door("way in", "cave")),
        "U": (FLOOR, door("way out", "village")),
        "e": (FLOOR, ember),
        "b": (FLOOR, bat),
        "@": (ROAD, hero) if arrival != "door" else ROAD,
        "x": (ROAD, hero) if arrival == "door" else ROAD,
        "X": (FLOOR, hero),
    }
