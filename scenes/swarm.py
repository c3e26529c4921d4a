"""The `swarm` demo: an elastic gas of boxes and circles."""

import math
from dataclasses import dataclass
from typing import Any

from ecs_game import Canvas, Input, Scene, Stage, World
from ecs_game.components import Collider, Label, Position, Renderable, Velocity
from ecs_game.geometry import Circle
from ecs_game.systems import CandidatePairs, Contacts, add_standard_systems, entities_in

from .theme import FIELD, MIST, PAPER, RAINBOW, add_frame, add_walls, hold, window_for

__all__ = ["Census", "Swarm"]

MOST_BODIES = 200_000
FILL = 0.4  # a body's width, as a share of the space between neighbours
REACH = 70


@dataclass
class Census:
    """The resource that counts the `bodies`, and the latest tick's candidate `pairs` and `contacts`."""

    bodies: int
    pairs: int = 0
    contacts: int = 0


def scatter(world: World, dt: float) -> None:
    """Turn the bodies near the pointer away from it, at the speed that they have."""
    controls = world.resource(Input)
    if not controls.held("scatter"):
        return
    for entity in entities_in(world, Circle(*controls.pointer, REACH)):
        position, velocity = world.get(entity, Position), world.try_get(entity, Velocity)
        if velocity is not None and (distance := math.dist(position, controls.pointer)):
            velocity.set((position - controls.pointer) * (math.hypot(*velocity) / distance))


def count(world: World, dt: float) -> None:
    census = world.resource(Census)
    census.pairs, census.contacts = len(world.resource(CandidatePairs)), len(world.resource(Contacts))


def draw_figures(world: World, dt: float) -> None:
    """Times are drawn, never stored: they differ from run to run, and the state must not."""
    canvas, census = world.resource(Canvas), world.resource(Census)
    figures = {
        "bodies": f"{census.bodies:,}",
        "candidate pairs": f"{census.pairs:,}",
        "contacts": f"{census.contacts:,}",
        "ms a tick": f"{canvas.tick_seconds * 1000:.1f}" if canvas.tick_seconds else "-",
        "frames a second": f"{canvas.frame_rate:.0f}" if canvas.frame_rate else "-",
    }
    for column, (name, figure) in enumerate(figures.items()):
        canvas.draw(Label(figure, PAPER, size=17), (260 + 118 * column, 19))
        canvas.draw(Label(name, MIST, size=11), (260 + 118 * column, 38))


@dataclass
class Swarm(Scene):
    """Thousands of boxes and circles bounce off each other."""

    window = window_for("Swarm")

    count: int = 2000
    """How many bodies there are."""

    def __post_init__(self) -> None:
        if not 0 <= self.count <= MOST_BODIES:
            raise ValueError(f"count is {self.count}. Give a number from 0 to {MOST_BODIES}.")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        add_frame(world, "Swarm", "Hold the mouse button  scatter")
        add_walls(world)
        world.resource(Input).bind("scatter", "mouse_left")
        world.add_resource(Census(self.count))
        world.add_system(scatter)
        world.add_system(count, Stage.REACT)
        world.add_system(draw_figures, Stage.DRAW)

        columns = max(math.ceil(math.sqrt(self.count * FIELD.width / FIELD.height)), 1)
        rows = max(math.ceil(self.count / columns), 1)
        size = min(FIELD.width / columns, FIELD.height / rows, 60) * FILL
        for number in range(self.count):
            row, column = divmod(number, columns)
            world.spawn(
                Position((column + 0.5) * FIELD.width / columns, FIELD.top + (row + 0.5) * FIELD.height / rows),
                Velocity(world.random.uniform(-70, 70), world.random.uniform(-70, 70)),
                Collider.circle(size * 0.55, bounce=1) if number % 2 else Collider.box(size, size, bounce=1),
                Renderable(RAINBOW[column * len(RAINBOW) // columns]),
            )

    def status(self, world: World) -> dict[str, Any]:
        census = world.resource(Census)
        return {"bodies": census.bodies, "candidate_pairs": census.pairs, "contacts": census.contacts}

    def autoplay(self, world: World) -> None:
        time = world.tick % 300
        if time >= 240:
            world.resource(Input).move_pointer((200 + (time - 240) * 7, 310))
        hold(world, scatter=time >= 240)
