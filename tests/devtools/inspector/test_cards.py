"""What the cards say of warnings, resources and fields."""

from ecs_game import Scene
from ecs_game.components import Label
from ecs_game.core.diagnostics import warnings_of
from ecs_game.systems import add_standard_systems


class Nowhere(Scene):
    def setup(self, world):
        add_standard_systems(world)
        world.spawn(Label("Lost"))


def test_a_warning_from_before_it_was_opened_is_shown_whole_and_can_be_folded(window):
    player = window(Nowhere(), on=False)
    player.frames(2)
    player.tap("F3")
    card = player.inspector.warning_card
    assert len(card.rows) > 1
    assert [" ".join(row.name for row in card.rows)] == warnings_of(player.world)
    assert not card.area.colliderect(player.inspector.world_card.area)
    player.click(card.area.centerx, card.area.top + 5)
    assert card.rows == []
