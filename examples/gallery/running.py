"""A `Character` on slopes and a one-way platform. Left and right run, up jumps, and down drops through."""

from ecs_game import Scene, Tile, Window, World, run
from ecs_game.components import Acceleration, Character, Collider, Position, Renderable, TileLayer, Velocity
from ecs_game.systems import add_standard_systems

LEVEL = """\
#..............#
#..............#
#..............#
#...........####
#..............#
#..............#
#...../##L.....#
#..../####L....#
################"""
TILES = {
    ".": None,
    "#": Tile(color="seagreen", solid=True),
    "/": Tile(color="seagreen", slope=(0, 1)),
    "L": Tile(color="seagreen", slope=(1, 0)),
}


class Running(Scene):
    window = Window(title="Running", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.spawn(Position(0, 0), TileLayer(40, [[TILES[cell] for cell in row] for row in LEVEL.splitlines()]))
        world.spawn(Position(400, 165), Collider.box(100, 10, one_way=True), Renderable("burlywood"))
        hero = Character(speed=220, jump_height=100, player=True)
        body = Collider.box(22, 32), Velocity(), Acceleration(0, 1800)
        world.spawn(hero, Position(80, 304), Renderable("gold", rounding=5), *body)


if __name__ == "__main__":
    run(Running())
