"""The game of version-1.replay. It is frozen: that file must match in every later release.

Only a deliberate change to the physics' arithmetic is a reason to record it again. In this folder:

    ecs-game run game.py --headless --autoplay --ticks 90 --seed 7 --set speed=900 --record version-1.replay
"""

from dataclasses import dataclass, field
from enum import Enum

from ecs_game import Input, PopScene, PushScene, Scene, Stage, read_text
from ecs_game.components import Collider, Label, PlayerControlled, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems, collisions


class Mood(Enum):
    CALM = 1
    SORE = 2


@dataclass
class Ball:
    mood: Mood = Mood.CALM


@dataclass
class Score:
    looks: Renderable
    hits: list[int] = field(default_factory=list)


def count_hits(world, dt):
    for hit in collisions(world, Ball, Collider):
        world.resource(Score).hits.append(hit.b)
        world.get(hit.a, Ball).mood = Mood.SORE


def obey(world, dt):
    controls = world.resource(Input)
    if controls.just_pressed("up"):
        world.emit(PushScene(Rest()))
    if controls.pointer_moved:
        world.spawn(Position(*controls.pointer), Label(str(world.random.random())))


def wake(world, dt):
    if world.tick == 5:
        world.emit(PopScene())


class Rest(Scene):
    overlay = True

    def setup(self, world):
        world.add_system(wake)


@dataclass
class Court(Scene):
    speed: float = 100

    def setup(self, world):
        add_standard_systems(world)
        world.add_system(obey)
        world.add_system(count_hits, Stage.REACT)
        world.add_resource(Score(Renderable((1, 2, 3))))
        for x in read_text("walls.txt").split():
            world.spawn(Position(int(x), 100), Collider.box(10, 400), Renderable("gray"))
        world.spawn(Ball(), Position(100, 100), Velocity(self.speed, 0), Collider.circle(5, bounce=1), Renderable())
        world.spawn(Position(100, 200), Velocity(), PlayerControlled(60))

    def autoplay(self, world):
        controls = world.resource(Input)
        if world.tick == 10:
            controls.press("right")
        elif world.tick == 20:
            controls.move_pointer((30.5, 40))
        elif world.tick == 40:
            controls.press("up")
        elif world.tick == 60:
            controls.release("right")
