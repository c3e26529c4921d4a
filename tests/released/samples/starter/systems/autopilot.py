import math

from ecs_game import Input, World
from ecs_game.components import Position

from components.actors import Coin, Mine, Player

WARY = 90  # pixels; at this distance a mine pushes as hard as the coin pulls


def autopilot(world: World) -> None:
    """Press the keys as a player would: towards the coin, and away from mines."""
    controls = world.resource(Input)
    for _, _, here in world.query(Player, Position):
        x = y = 0.0
        for kind in (Coin, Mine):
            for _, _, there in world.query(kind, Position):
                distance = max(math.hypot(there.x - here.x, there.y - here.y), 1)
                pull = 1 if kind is Coin else -((WARY / distance) ** 4)
                x += pull * (there.x - here.x) / distance
                y += pull * (there.y - here.y) / distance
        for action, wish in {"left": -x, "right": x, "up": -y, "down": y}.items():
            (controls.press if wish > 0.3 else controls.release)(action)
