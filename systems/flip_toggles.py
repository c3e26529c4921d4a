from ecs_game import World
from ecs_game.components import Toggle

from ._widgets import ValueChanged, button_of
from .press_buttons import ButtonChosen


def flip_toggles(world: World, dt: float) -> None:
    """Flip each `Toggle` whose `Button` was chosen, and emit `ValueChanged`."""
    chosen = {event.entity for event in world.events(ButtonChosen)}
    for entity, toggle in world.query(Toggle):
        button = button_of(world, entity, toggle)
        if entity in chosen:
            toggle.on = not toggle.on
            world.emit(ValueChanged(entity, button.name, toggle.on))
