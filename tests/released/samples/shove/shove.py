from dataclasses import dataclass

from ecs_game import Scene, World, run
from ecs_game.components import Collider, Label, PlayerControlled, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems, collisions


class Puck: ...


@dataclass
class Goal:
    score: int = 0


def score_goals(world: World, dt: float) -> None:
    for hit in collisions(world, Puck, Goal):  # hit.a is the puck
        goal = world.get(hit.b, Goal)
        goal.score += 1
        world.add(hit.b, Label(str(goal.score), size=48))
        world.despawn(hit.a)


class Shove(Scene):
    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system(score_goals)
        for x, y, width, height in (400, 0, 800, 20), (400, 600, 800, 20), (0, 300, 20, 600), (800, 300, 20, 600):
            world.spawn(Position(x, y), Collider.box(width, height), Renderable("slategray"))
        world.spawn(Goal(), Position(740, 300), Collider.box(100, 160, sensor=True), Renderable("seagreen"))
        world.spawn(PlayerControlled(300), Position(100, 300), Velocity(), Collider.circle(24), Renderable("gold"))
        for y in 150, 300, 450:
            world.spawn(Puck(), Position(400, y), Velocity(), Collider.circle(14, bounce=0.9), Renderable("white"))


if __name__ == "__main__":
    run(Shove())
