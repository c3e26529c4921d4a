"""The hero walks by keys or stick, or along a path to where the player clicked."""

from state import Hero, Person, Walker
from story import speech_of
from things import BODY, CELL

from ecs_game import Canvas, Input, World
from ecs_game.components import Animation, Position, Renderable, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import find_path, is_pointer_on_button, nearest_entity

SPEED = 210
EARSHOT = 72


def plan_path(world: World, dt: float) -> None:
    controls = world.resource(Input)
    if controls.just_pressed("click") and not is_pointer_on_button(world):
        _, walker, position = world.query(Walker, Position).single()
        person = nearest_entity(world, controls.pointer + Vector(0, CELL / 2), Person, within=36)  # chest to feet
        goal = controls.pointer if person is None else world.get(person, Position) + Vector(0, CELL)
        if path := find_path(world, position, goal, size=BODY):
            walker.path, walker.visiting = path, person


def walk(world: World, dt: float) -> None:
    direction = world.resource(Input).direction()
    _, walker, position, velocity = world.query(Walker, Position, Velocity).single()
    if direction.length:
        walker.path, walker.visiting = [], None
    if walker.path and (walker.path[0] - position).length <= SPEED * dt:
        walker.path.pop(0)
    if walker.path:
        direction = (walker.path[0] - position).normalized()
    velocity.set(direction * SPEED)


def talk(world: World, dt: float) -> None:
    _, walker, position = world.query(Walker, Position).single()
    arrived = walker.visiting is not None and not walker.path
    if arrived or world.resource(Input).just_pressed("talk"):
        person = nearest_entity(world, position, Person, within=EARSHOT)
        if person is not None:
            walker.path, walker.visiting = [], None
            world.emit(speech_of(world.get(person, Person).name, world.resource(Hero)))


def pose(world: World, dt: float) -> None:
    for _, _, velocity, animation, look in world.query(Walker, Velocity, Animation, Renderable):
        animation.play("walk" if velocity.length else "stand")
        if abs(velocity.x) > 1:
            look.flip_x = velocity.x < 0


def draw_path(world: World, dt: float) -> None:
    for _, walker in world.query(Walker):
        for place in walker.path:
            world.resource(Canvas).draw(Renderable("white", radius=3, opacity=0.5), place, z=-0.5)
