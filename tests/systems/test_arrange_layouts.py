"""Rows, columns and anchors."""

import pytest

from ecs_game import Camera, Scene, Window
from ecs_game.components import Column, Label, Position, ProgressBar, Renderable, Row, ScreenAnchor
from ecs_game.systems import ButtonChosen, add_standard_systems, arrange_layouts, spawn_menu


def box(world, width, height, *others, **fields):
    return world.spawn(Renderable(size=(width, height), **fields), *others)


def places(world, entities):
    world.run_system(arrange_layouts)
    return [tuple(world.get(entity, Position)) for entity in entities]


def test_a_row_is_centred_and_closes_up_when_an_entity_goes(world):
    boxes = [box(world, 20, 10), box(world, 20, 20, scale=2), box(world, 20, 10, anchor=(0, 0))]
    world.spawn(Row(list(boxes), gap=10), Position(100, 50))
    assert places(world, boxes) == [(60, 50), (100, 50), (130, 45)]
    world.despawn(boxes.pop(1))
    assert places(world, boxes) == [(85, 50), (105, 45)]


@pytest.mark.parametrize(("align", "x"), [("left", -40), ("center", 0), ("right", 40)])
def test_a_column_lines_up_one_edge(world, align, x):
    boxes = [box(world, 100, 10), box(world, 20, 30)]
    world.spawn(Column(boxes, gap=0, align=align), Position())
    assert places(world, boxes) == [(0, -15), (x, 5)]


@pytest.mark.parametrize(("down", "y"), [("top", 15), ("", 100), ("bottom", 185)])
@pytest.mark.parametrize(("across", "x"), [("left", 30), ("", 150), ("right", 270)])
def test_each_edge(world, across, x, down, y):
    world.add_resource(Camera(size=(300, 200)))
    edge = f"{down}_{across}".strip("_") or "center"
    assert places(world, [box(world, 40, 20, ScreenAnchor(edge, (10, 5)))]) == [(x, y)]


def test_lines_nest_whatever_their_age_and_a_renderable_is_their_panel(world):
    outer = box(world, 200, 100, Column([], gap=0), ScreenAnchor("top_left", (0, 0)))
    ship = world.spawn(Renderable(points=[(0, -10), (30, 0), (0, 10)]))
    bar = world.spawn(ProgressBar(size=(50, 10), offset=(0, 7)))
    disc = world.spawn(Renderable(radius=10))
    world.get(outer, Column).entities += [world.spawn(Row([ship, bar], gap=0)), disc]
    assert places(world, [outer, ship, bar, disc]) == [(100, 50), (60, 40), (115, 33), (100, 60)]


@pytest.mark.parametrize("text", ["1", "WWWWWWWW", "勇者"])
def test_a_label_touches_its_edge_whatever_its_text(world, text):
    left, right = (world.spawn(Label(text), ScreenAnchor(edge)) for edge in ("left", "right"))
    assert places(world, [left, right]) == [(16, 300), (784, 300)]
    assert [world.get(entity, Label).anchor for entity in (left, right)] == [(0, 0.5), (1, 0.5)]


def test_a_label_takes_room_by_its_characters_or_its_width(world):
    labels = [world.spawn(Label("ab勇")), world.spawn(Label("a" * 10, width=100)), world.spawn(Label(""))]
    world.spawn(Row(labels, gap=0), ScreenAnchor("top_left", (0, 0)))
    assert places(world, labels) == [(0, 25), (44, 25), (144, 25)]


def test_a_scene_is_arranged_before_its_first_tick(play):
    class Corner(Scene):
        window = Window(size=(400, 300))

        def setup(self, world):
            add_standard_systems(world)
            world.spawn(Column(spawn_menu(world, (0, 0), ["a", "b"])), ScreenAnchor("bottom_right"))

    game = play(Corner())
    assert tuple(game.world.get(2, Position)) == (264, 260)
    game.choose("b")
    assert game.events(ButtonChosen) == [ButtonChosen(2, "b")]


@pytest.mark.parametrize(
    ("entities", "message"),
    [
        ([(Row([]),)], "Entity 1 has a Row but no place"),
        ([(Row([]), Column([]))], "Entity 1 has a Row and a Column"),
        ([(Row([2]),), (Column([1]),)], "Entity 1 is inside its own Row or Column"),
        ([(Row([3]),), (Row([3]),), (Position(),)], "Entity 3 is placed by both entity 2 and entity 1"),
        ([(Row([2]),), (ScreenAnchor("top"),)], "Entity 2 is placed by both entity 1 and its ScreenAnchor"),
        ([(Renderable(image="a.png"), ScreenAnchor("top"))], "Entity 1 cannot be arranged without a size"),
    ],
)
def test_what_cannot_be_arranged_is_refused(world, entities, message):
    for components in entities:
        world.spawn(*components)
    with pytest.raises(ValueError, match=message):
        world.run_system(arrange_layouts)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Row([Label("a")]), "Give a list of the ids that spawn"),
        (lambda: Row([], gap=None), "Row gap is None. Give a number of pixels"),
        (lambda: Column([], align="top"), "Column align is 'top'. Give 'left'"),
        (lambda: ScreenAnchor("topleft"), "ScreenAnchor edge is 'topleft'. Give one of top_left"),
        (lambda: ScreenAnchor("top", 8), "ScreenAnchor margin is 8. Give two numbers"),
    ],
)
def test_a_bad_field_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()
