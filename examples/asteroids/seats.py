"""Who is playing: their keys, joining and leaving, and the scores in the corners."""

from dataclasses import dataclass

from pieces import COLORS, HULL, Seat, Ship, spawn_ship

from ecs_game import Input, PlaySound, World
from ecs_game.components import Column, Label, Renderable, Row, ScreenAnchor

PADS = {"thrust": ["pad_b", "right_trigger", "pad_up"], "fire": ["pad_a"], "leave": ["pad_back"]}
KEYS = {
    1: {"left": "a", "right": "d", "thrust": "w", "fire": "space", "leave": "1"},
    2: {"left": "left", "right": "right", "thrust": "up", "fire": "enter", "leave": "2"},
}
HINTS = {1: "Join with W, A, D and Space, or a pad", 2: "Join with the arrows and Enter, or a pad"}


@dataclass
class Panel:
    """The entities that show a seat."""

    score: int
    lives: list[int]
    hint: int


def spawn_seats(world: World) -> None:
    for seat in Seat(1), Seat(2):
        color, left = COLORS[seat.player], seat.player == 1
        score = world.spawn(Label("0", color, size=36, hud=True))
        lives = [world.spawn(Renderable(color, points=HULL, scale=0.6, hud=True)) for _ in range(seat.lives)]
        hint = world.spawn(Label(HINTS[seat.player], color, size=16, hud=True))
        world.add(hint, ScreenAnchor("bottom_left" if left else "bottom_right"))
        column = Column([score, world.spawn(Row(lives, gap=4))], gap=0, align="left" if left else "right")
        world.spawn(seat, Panel(score, lives, hint), column, ScreenAnchor("top_left" if left else "top_right"))


def welcome_back(world: World, dt: float) -> None:
    """Runs once, for a loaded game: a save holds the ships, but not who had joined."""
    for _, ship in world.query(Ship):
        world.resource(Input).add_player(ship.player)
    world.remove_system(welcome_back)


def join_and_leave(world: World, dt: float) -> None:
    controls = world.resource(Input)
    ships = {ship.player: entity for entity, ship in world.query(Ship)}
    for _, seat in world.query(Seat):
        seat.wait = max(0, seat.wait - dt)
        if controls.player(seat.player).just_pressed("leave"):
            controls.remove_player(seat.player)
        if seat.player not in controls.players:
            if seat.player in ships:
                world.despawn(ships[seat.player])
        elif seat.player not in ships and seat.lives and not seat.wait:
            spawn_ship(world, seat.player)
            world.emit(PlaySound("sounds/launch.wav"))


def show_scores(world: World, dt: float) -> None:
    for _, seat, panel in world.query(Seat, Panel):
        world.get(panel.score, Label).text = str(seat.score)
        world.get(panel.hint, Label).visible = seat.player not in world.resource(Input).players
        for index, life in enumerate(panel.lives):
            world.get(life, Renderable).opacity = 1 if index < seat.lives else 0.2
