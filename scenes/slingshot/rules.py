"""What breaks, what it scores, and when a level ends."""

from ecs_game import Input, World
from ecs_game.components import Collider, Position, Velocity
from ecs_game.geometry import Circle, Vector
from ecs_game.systems import CollisionStarted, apply_impulse, entities_in

from ..theme import FIELD
from .levels import LEVELS
from .parts import MATERIALS, Broke, Goblin, InLevel, LevelEnded, Piece, Siege, Sling

HARMLESS_SPEED = 70  # a slower meeting is only a weight settling
BLAST_RADIUS = 140
BLAST_SPEED = 600  # that it gives to what lies right beside it
BLAST_DAMAGE = 600
SPARE_STONE = 1500  # points
STILL_SPEED = 12
LONGEST_WAIT = 9  # seconds after the last shot, for what will not come to rest


def start_level(world: World) -> None:
    siege = world.resource(Siege)
    for entity, _ in world.query(InLevel):
        world.despawn(entity)
    level = LEVELS[siege.level - 1]
    level.build(world)
    world.add_resource(Siege(siege.level, level.stones, banked=siege.banked, attempts=siege.attempts + 1))
    world.add_resource(Sling())


def take_blows(world: World, dt: float) -> None:
    for hit in world.events(CollisionStarted):
        for entity in (hit.a, hit.b) if hit.speed > HARMLESS_SPEED else ():
            if piece := world.try_get(entity, Piece):
                piece.damage += hit.impulse


def break_pieces(world: World, dt: float) -> None:
    """What leaves the field is broken too."""
    siege = world.resource(Siege)
    for entity, position, _, _ in world.query(Position, Velocity, InLevel):
        piece, is_gone = world.try_get(entity, Piece), not FIELD.left - 30 < position.x < FIELD.right + 30
        if piece and (is_gone or piece.damage >= MATERIALS[piece.material].strength):
            siege.score += 0 if siege.result else MATERIALS[piece.material].points
            world.emit(Broke(piece.material, Vector(*position)))
            world.despawn(entity)
        elif is_gone:
            world.despawn(entity)


def explode(world: World, dt: float) -> None:
    for broke in world.events(Broke):
        if broke.material != "powder":
            continue
        for entity in entities_in(world, Circle(*broke.at, BLAST_RADIUS)):
            if world.has(entity, Velocity):
                away = Vector(*world.get(entity, Position)) - broke.at
                share = max(1 - away.length / BLAST_RADIUS, 0.1)
                mass = min(world.get(entity, Collider).mass, 2)
                apply_impulse(world, entity, away.normalized() * (BLAST_SPEED * share * mass))
                if piece := world.try_get(entity, Piece):
                    piece.damage += BLAST_DAMAGE * share


def judge(world: World, dt: float) -> None:
    """A level ends when the dust has settled, so that a late fall still counts."""
    siege = world.resource(Siege)
    if siege.result:
        return
    moving = any(abs(velocity.x) + abs(velocity.y) > STILL_SPEED for _, velocity, _ in world.query(Velocity, Piece))
    siege.calm = 0 if moving or world.resource(Sling).reload else siege.calm + dt
    siege.since_shot += dt
    siege.since_goblin = 0 if any(world.query(Goblin)) else siege.since_goblin + dt
    if siege.since_goblin > (1 if siege.calm > 0.3 else 3):
        siege.result = "won" if siege.level == len(LEVELS) else "cleared"
        siege.score += SPARE_STONE * siege.stones
    elif not (siege.stones or siege.since_goblin) and (siege.calm > 1.5 or siege.since_shot > LONGEST_WAIT):
        siege.result = "failed"
    if siege.result:
        world.emit(LevelEnded())


def go_on(world: World, dt: float) -> None:
    controls, siege = world.resource(Input), world.resource(Siege)
    if controls.just_pressed("restart"):
        start_level(world)
    elif siege.result and (controls.just_pressed("fire") or controls.just_pressed("pull")):
        if siege.result == "cleared":
            siege.level, siege.banked = siege.level + 1, siege.banked + siege.score
        elif siege.result == "won":
            siege.level, siege.banked = 1, 0
        start_level(world)
