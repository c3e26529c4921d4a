"""The `boxes` and `circles` demos: one shape steered among others."""

from dataclasses import dataclass
from typing import Any

from ecs_game import Input, Scene, Stage, World
from ecs_game.components import Collider, Label, PlayerControlled, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems, touching

from .theme import BLUE, FIELD, RED, SLATE, add_caption, add_frame, add_grid, hold, window_for

__all__ = ["Boxes", "Circles", "Player"]

SPEED = 120
ROUNDING_ERROR = 1e-6  # pixels; a blocked player that is no deeper than this only touches


@dataclass
class Player:
    """Marks the shape that the player steers, and says whether it is `overlapping` another."""

    overlapping: bool = False


class Caption:
    """Marks the label that names the mode."""


def switch_mode(world: World, dt: float) -> None:
    """A sensor passes through things; any other collider is blocked."""
    if world.resource(Input).just_pressed("switch"):
        for _, _, collider in world.query(Player, Collider):
            collider.sensor = not collider.sensor


def stay_on_screen(world: World, dt: float) -> None:
    for _, _, position in world.query(Player, Position):
        position.x = min(max(position.x, FIELD.left + 25), FIELD.right - 25)
        position.y = min(max(position.y, FIELD.top + 25), FIELD.bottom - 25)


def show_overlap(world: World, dt: float) -> None:
    for entity, player, collider, look in world.query(Player, Collider, Renderable):
        player.overlapping = any(hit.depth > ROUNDING_ERROR for hit in touching(world, entity))
        look.color = RED if player.overlapping else BLUE
        for _, _, label in world.query(Caption, Label):
            label.text = "passing through" if collider.sensor else "blocked"


class _Overlap(Scene):
    def _build(self, world: World, player: tuple[Position, Collider], *others: tuple[Position, Collider]) -> None:
        add_standard_systems(world)
        add_frame(world, type(self).__name__, "Arrows  move      Space  pass through or be blocked")
        add_grid(world)
        add_caption(world, Caption())
        world.resource(Input).bind("switch", "space")
        world.add_system(switch_mode)
        world.add_system(stay_on_screen, Stage.REACT)
        world.add_system(show_overlap, Stage.REACT)
        world.spawn(*player, Player(), Velocity(), PlayerControlled(SPEED), Renderable(BLUE, z=1))
        for other in others:
            world.spawn(*other, Renderable(SLATE))

    def status(self, world: World) -> dict[str, Any]:
        _, player, position, collider = next(world.query(Player, Position, Collider))
        return {"x": position.x, "y": position.y, "overlapping": player.overlapping, "blocked": not collider.sensor}

    def autoplay(self, world: World) -> None:
        """Drive through the large shape and back, then slide along it blocked, and return to the middle."""
        time = world.tick % 720
        _, _, position = next(world.query(Player, Position))
        x, y = (700, 325) if time < 150 else (540, 325) if time < 260 else (760, 240) if time < 480 else (400, 300)
        hold(world, left=position.x > x + 1, right=position.x < x - 1, switch=time in (260, 480))
        if not 260 <= time < 320:
            hold(world, up=position.y > y + 1, down=position.y < y - 1)


class Boxes(_Overlap):
    """Steer a box through, or along, other boxes."""

    window = window_for("Boxes")

    def setup(self, world: World) -> None:
        self._build(
            world,
            (Position(415, 325), Collider.box(50, 50, sensor=True)),
            (Position(125, 325), Collider.box(50, 50)),
            (Position(700, 325), Collider.box(100, 100)),
        )


class Circles(_Overlap):
    """Steer a circle through, or round, other circles."""

    window = window_for("Circles")

    def setup(self, world: World) -> None:
        self._build(
            world,
            (Position(390, 300), Collider.circle(25, sensor=True)),
            (Position(100, 300), Collider.circle(25)),
            (Position(650, 300), Collider.circle(50)),
        )
