"""A flow field leads a crowd round the walls, to the pointer. Move the mouse."""

from ecs_game import Input, Scene, Tile, Window, World, run
from ecs_game.components import Collider, Position, Renderable, TileLayer, Velocity
from ecs_game.systems import add_standard_systems, flow_field

WALL = Tile(color="slategray", solid=True)
WALLS = [(0, 0, 32, 1), (0, 17, 32, 1), (0, 0, 1, 18), (31, 0, 1, 18), (8, 0, 1, 12), (15, 6, 1, 12), (22, 0, 1, 12)]


def follow_the_pointer(world: World, dt: float) -> None:
    field = flow_field(world, world.resource(Input).pointer, size=12)  # one search serves the whole crowd
    for _, position, velocity in world.query(Position, Velocity):
        velocity.set(field.direction_at(position) * 200)


class Maze(Scene):
    window = Window(title="Maze", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system(follow_the_pointer)
        world.resource(Input).move_pointer((550, 70))
        tiles = TileLayer(20)
        for column, row, width, height in WALLS:
            tiles.fill(column, row, width, height, WALL)
        world.spawn(Position(0, 0), tiles)
        for _ in range(40):
            place = Position(world.random.uniform(30, 150), world.random.uniform(30, 330))
            world.spawn(place, Velocity(), Collider.circle(6), Renderable("gold"))


if __name__ == "__main__":
    run(Maze())
