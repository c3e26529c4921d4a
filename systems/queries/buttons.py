"""Asking where the buttons are on the screen."""

from typing import NamedTuple

from ecs_game import Camera, World
from ecs_game.components import Button, Position, Renderable
from ecs_game.core.look import pair_of
from ecs_game.geometry.rounding import rounded_length


class Shown(NamedTuple):
    """A visible button, with its middle and its half sizes on the screen."""

    entity: int
    button: Button
    look: Renderable
    x: float
    y: float
    half_width: float
    half_height: float
    position_x: float  # its `Position`, which is not its middle if the look has an anchor
    zoom: float


def shown_buttons(world: World) -> list[Shown]:
    """The visible ones, oldest first."""
    camera, shown = world.try_resource(Camera), []
    for entity, button in world.query(Button):
        position, look = world.try_get(entity, Position), world.try_get(entity, Renderable)
        if position is None or look is None or (look.size is None and look.radius is None):
            raise ValueError(
                f"Entity {entity}: Button {button.name!r} has no area. "
                "Give the entity a Position, and a Renderable with size= or radius=."
            )
        x, y, zoom = position.x, position.y, 1.0
        if camera is not None and not look.hud:
            (x, y), zoom = _on_screen(camera, x, y, *pair_of(look.parallax, "parallax")), camera.zoom
        if look.visible:
            width, height = (side * zoom for side in size_of(look))
            middle = x + (0.5 - look.anchor[0]) * width, y + (0.5 - look.anchor[1]) * height
            shown.append(Shown(entity, button, look, *middle, width / 2, height / 2, x, zoom))
    return shown


def size_of(look: Renderable) -> tuple[float, float]:
    """By its `size` or `radius`, and its `scale`."""
    (width, height), (across, down) = look.size or (2 * (look.radius or 0),) * 2, pair_of(look.scale, "scale")
    return width * across, height * down


def button_at(shown: list[Shown], x: float, y: float) -> Shown | None:
    """The one drawn on top at a point of the screen, even if it is disabled."""
    under = [one for one in shown if _covers(one, x - one.x, y - one.y)]
    return max(under, key=lambda one: (one.look.hud, one.look.z, one.entity), default=None)


def _on_screen(camera: Camera, x: float, y: float, across: float, down: float) -> tuple[float, float]:
    left, top = camera.to_world((camera.size[0] / 2, camera.size[1] / 2))
    point = camera.to_screen((x + left * (1 - across), y + top * (1 - down)))
    return point.x, point.y


def _covers(one: Shown, x: float, y: float) -> bool:
    if not (-one.half_width <= x < one.half_width and -one.half_height <= y < one.half_height):
        return False
    return one.look.size is not None or rounded_length(x / one.half_width, y / one.half_height) <= 1
