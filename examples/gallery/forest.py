"""With `y_sort`, the player can walk behind a tree. The lamp's light uses additive blending. The arrows move."""

from ecs_game import Scene, Window, World, run
from ecs_game.components import Collider, Parent, PlayerControlled, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems

FIR = [(0, -120), (22, -72), (12, -72), (36, -18), (5, -18), (5, 0)]  # the right half, with the foot at (0, 0)
FIR += [(-x, y) for x, y in reversed(FIR[1:])]


class Forest(Scene):
    window = Window(title="Forest", size=(640, 360), background="#10201e")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        for number in range(24):
            place = Position(20 + 26 * number, 90 + number * 110 % 290)
            green = (20, world.random.randint(70, 130), 70)
            world.spawn(place, Collider.circle(6), Renderable(green, points=FIR, y_sort=True))

        look = Renderable("tomato", size=(26, 48), rounding=8, anchor=(0.5, 1), y_sort=True)  # anchored at the feet
        hero = world.spawn(Position(285, 210), Velocity(), PlayerControlled(140), Collider.circle(8), look)
        for radius in 50, 80, 110:
            world.spawn(Position(), Parent(hero, (0, -24)), Renderable("#1c1604", radius=radius, blend="add", z=1))


if __name__ == "__main__":
    run(Forest())
