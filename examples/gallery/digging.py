"""A `TileLayer` can change during play. Hold the mouse button to dig, and the balls fall in."""

from itertools import product

from ecs_game import Input, Scene, Tile, Window, World, run
from ecs_game.components import Acceleration, Collider, Position, Renderable, TileLayer, Velocity
from ecs_game.systems import add_standard_systems

GRASS = Tile(color="seagreen", solid=True)
EARTH = [Tile(color=color, solid=True) for color in ("#7a5238", "#6e4932", "#855c40")]


def dig(world: World, dt: float) -> None:
    controls = world.resource(Input)
    if controls.held("dig"):
        _, ground = world.query(TileLayer).single()
        column, row = ground.cell_at(controls.pointer)
        ground.fill(column - 1, row - 1, 3, 3, None)


class Digging(Scene):
    window = Window(title="Digging", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.resource(Input).bind("dig", "mouse_left")
        world.add_system(dig)
        ground = TileLayer(20)
        ground.fill(0, 5, 32, 1, GRASS)
        for cell in product(range(32), range(6, 22)):
            ground[cell] = world.random.choice(EARTH)
        world.spawn(Position(0, 0), ground)
        for x in range(110, 540, 20):
            world.spawn(Position(x, 60), Velocity(), Acceleration(0, 900), Collider.circle(9), Renderable("gold"))


if __name__ == "__main__":
    run(Digging())
