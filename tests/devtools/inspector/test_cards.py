"""What the cards say of warnings, resources and fields."""

from dataclasses import dataclass, field, fields

from ecs_game import Camera, Scene
from ecs_game.components import Label, Position, Renderable
from ecs_game.core.diagnostics import warnings_of
from ecs_game.devtools.inspector.panel import ROW_HEIGHT, TITLE_HEIGHT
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


@dataclass
class Tally:
    score: int = 0
    lives: int = 3
    names: list = field(default_factory=list)
    grid: list = field(default_factory=lambda: [[0] * 100 for _ in range(100)])


def score(world, dt):
    if world.tick == 5:
        world.resource(Tally).score += 10
        world.get(1, Renderable).opacity = 0.5
    if world.tick == 6:
        world.get(1, Renderable).opacity = 1


def sign(world, dt):
    if world.tick == 8:
        world.resource(Tally).names.append("Ada")


class Scoring(Scene):
    def setup(self, world):
        add_standard_systems(world)
        world.add_resource(Tally())
        world.add_resource(Camera(400, 300))
        world.add_system(score)
        world.add_system(sign)
        world.spawn(Position(400, 300), Renderable("red", radius=20))


def said_by(card):
    return {row.name: (row.value, row.note) for row in card.rows}


def test_resources_are_listed_with_who_changed_each_field(window):
    player = window(Scoring())
    player.ticks(10)
    said = said_by(player.inspector.resource_card)
    assert [row.name for row in player.inspector.resource_card.rows if row.heading] == ["Tally", "Camera"]
    assert (said["score"], said["names"]) == (("10", "score @5"), ("['Ada']", "sign @8"))
    assert (said["lives"], said["grid"]) == (("3", ""), ("list of 100", ""))
    assert "zoom" not in said


def test_a_rewind_forgets_the_changes_of_the_future(window):
    player = window(Scoring())
    player.ticks(10)
    player.tap("F7", "F7", "F7")
    said = said_by(player.inspector.resource_card)
    assert (said["score"], said["names"]) == (("10", "score @5"), ("[]", ""))


def test_fields_at_their_defaults_are_hidden_until_they_change_or_their_heading_is_clicked(window):
    player = window(Scoring())
    player.click(400, 300)
    card = player.inspector.entity_card
    assert list(said_by(card)) == ["Position", "x", "y", "Renderable", "color", "radius"]
    hidden = len(fields(Renderable)) - 2
    assert said_by(card)["Renderable"] == ("", f"+ {hidden} at default")
    player.ticks(10)
    assert said_by(card)["opacity"] == ("1", "score @6")
    player.click(card.area.centerx, card.area.top + TITLE_HEIGHT + 3 * ROW_HEIGHT + 5)
    assert said_by(card)["flip_x"] == ("False", "")


def test_the_resources_do_not_move_over_what_was_selected(window):
    player = window(Scoring())
    entity = player.world.spawn(Position(230, 80), Renderable("red", radius=20))
    player.frames()
    player.click(230, 80)
    assert player.inspector.playback.selected == entity
    assert player.inspector.resource_card.area.left < 230
    assert not player.inspector.resource_card.area.collidepoint(230, 80)


def test_a_component_that_was_just_added_hides_its_defaults_too(window):
    player = window(Scoring())
    player.click(400, 300)
    player.world.add(1, Label("New"))
    player.ticks(1)
    said = said_by(player.inspector.entity_card)
    assert said["text"] == ("'New'", "no system @0") and "align" not in said
