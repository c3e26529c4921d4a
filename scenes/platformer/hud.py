"""The coins, the clock, the controls, and the card at the end."""

import textwrap

from ecs_game import Canvas, Input, World
from ecs_game.components import Label, Renderable

from ..keycaps import names_of
from ..theme import MIST, PANEL, PAPER, RED, YELLOW
from .media import STAR, THINGS
from .parts import Run
from .records import Records, stars_of


def draw_hud(world: World, dt: float) -> None:
    canvas, run, records = world.resource(Canvas), world.resource(Run), world.resource(Records)
    clock = f"{run.ticks / world.tick_rate:.2f}"
    if run.all_coins:
        _panel(canvas, 80, 36, 128, 40)
        canvas.draw(Renderable(image=THINGS[0, 0], scale=0.75, hud=True), (38, 36))
        canvas.draw(Label(f"{run.coins} / {run.all_coins}", PAPER, hud=True), (96, 37))
    _panel(canvas, 728, 36, 112, 40)
    canvas.draw(Label(clock, PAPER, align="right", hud=True), (764, 37))
    if records.best.seconds is not None:
        _panel(canvas, 574, 36, 180, 40)
        canvas.draw(Label(f"Best {records.best.seconds:.2f}", YELLOW, size=16, align="left", hud=True), (500, 37))
        for number in range(3):
            _star(canvas, 608 + 18 * number, 36, 0.28, number < records.best.stars)
    if run.finished:
        again = " or ".join([*names_of(world.resource(Input).keys("restart")), "Enter"])
        _card(canvas, run, again, f"New best: {clock} s" if records.beaten else f"Finished in {clock} s")
    if records.trouble:
        canvas.draw(Renderable(PANEL, size=(800, 60), hud=True), (400, 538))
        canvas.draw(Label(textwrap.fill(records.trouble, 115), RED, size=12, hud=True), (400, 538))


def _card(canvas: Canvas, run: Run, again: str, title: str) -> None:
    _panel(canvas, 400, 185, 420, 220)
    canvas.draw(Label(title, PAPER, size=32, hud=True), (400, 115))
    for x, deed, won in zip((280, 400, 520), ("The flag", "Every coin", "No falls"), stars_of(run), strict=True):
        _star(canvas, x, 178, 1, won)
        canvas.draw(Label(deed, PAPER if won else MIST, size=15, hud=True), (x, 224))
    canvas.draw(Label(f"{again} to play again", YELLOW, size=16, hud=True), (400, 266))


def _star(canvas: Canvas, x: float, y: float, scale: float, won: bool) -> None:
    canvas.draw(
        Renderable("white" if won else "black", image=STAR, scale=scale, opacity=1 if won else 0.4, hud=True), (x, y)
    )


def _panel(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    canvas.draw(Renderable(PANEL, size=(width, height), rounding=20, opacity=0.85, hud=True), (x, y))
