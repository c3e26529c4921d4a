"""Plays with the mouse: it picks a goblin or a keg, works out an arc to it, and pulls the sling back."""

from ecs_game import Input, World
from ecs_game.components import Position
from ecs_game.geometry import Vector
from ecs_game.systems import ray_cast

from ..theme import hold
from .parts import GRAVITY, POUCH, Piece, Siege, Sling
from .sling import LONGEST_PULL, TOP_SPEED, is_loaded

HAND_SPEED = 3  # pixels a tick
FLIGHT_TIMES = [tenths / 10 for tenths in range(6, 23)]


def play(world: World) -> None:
    controls, siege, sling = world.resource(Input), world.resource(Siege), world.resource(Sling)
    hold(world, autoplay=True, fire=bool(siege.result) and world.tick % 150 == 0)
    if not is_loaded(world):
        hold(world, pull=False)
    elif sling.grip is None:
        controls.move_pointer(POUCH)
        hold(world, pull=(siege.calm > 0.5 or siege.since_shot > 5) and not controls.held("pull"))
    else:
        way = sling.grip - plan(world) * (LONGEST_PULL / TOP_SPEED) - controls.pointer
        controls.move_pointer(controls.pointer + way.normalized() * min(way.length, HAND_SPEED))
        hold(world, pull=way.length > HAND_SPEED)


def plan(world: World) -> Vector:
    """A velocity for the stone. It differs with each stone and each attempt, so that no failure repeats for ever."""
    siege = world.resource(Siege)
    turn = siege.attempts + siege.stones
    targets = [Vector(*at) for _, piece, at in world.query(Piece, Position) if piece.material in ("goblin", "powder")]
    way = targets[turn % len(targets)] - POUCH if targets else Vector(400, 0)
    arcs = [(way / seconds - Vector(0, GRAVITY * seconds / 2), seconds) for seconds in FLIGHT_TIMES]
    possible = [arc for arc in arcs if arc[0].length <= TOP_SPEED] or arcs[-1:]
    clear = [arc for arc in possible if _is_clear(world, *arc)] or possible
    return clear[siege.attempts % min(len(clear), 4)][0]


def _is_clear(world: World, velocity: Vector, seconds: float) -> bool:
    """Whether the underside of the stone meets nothing before it meets a piece."""
    last = POUCH
    for step in range(1, 11):
        time = seconds * step / 10
        place = POUCH + velocity * time + Vector(0, GRAVITY * time * time / 2 + 12)
        if hit := ray_cast(world, last, place):
            return world.has(hit.entity, Piece)
        last = place
    return True
