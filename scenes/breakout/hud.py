"""The figures in the title bar, the powers in force, the messages and the table of high scores."""

import textwrap

from ecs_game import Canvas, Input, World
from ecs_game.components import Label, Lifetime, Renderable

from ..keycaps import names_of
from ..options import draw_options_hint
from ..theme import GREEN, MIST, NIGHT, ORANGE, PANEL, PAPER, RED, RULE, SLATE, YELLOW
from .parts import Ball, Match
from .powers import COLORS, SECONDS, InForce
from .scores import PLACES, SAVES, HighScores
from .streak import Streak
from .title import OPTIONS_AREA, Title


def draw_hud(world: World, dt: float) -> None:
    canvas, match, table = world.resource(Canvas), world.resource(Match), world.resource(HighScores)
    canvas.draw(Label(f"{match.score:,}", PAPER, size=24), (400, 27))
    if table.best:
        canvas.draw(Label(f"Best {table.best[0]:,}", MIST, size=15, align="left"), (150, 27))
    if (factor := world.resource(Streak).factor) > 1 and not (match.piercing or match.result):
        canvas.draw(Label(f"x{factor}", YELLOW, size=20), (480, 27))
    canvas.draw(Label(f"Level {match.level} of {len(match.levels)}", MIST, size=15, align="right"), (680, 27))
    for life in range(3):
        canvas.draw(Renderable(RED if life < match.lives else RULE, radius=7), (728 + 22 * life, 27))
    for row, (_, held, lifetime) in enumerate(world.query(InForce, Lifetime)):
        width = max(round(200 * lifetime.seconds / SECONDS[held.power]), 1)
        canvas.draw(Renderable(COLORS[held.power], size=(width, 4)), (400, 555 + 6 * row))


def draw_messages(world: World, dt: float) -> None:
    canvas, match, table = world.resource(Canvas), world.resource(Match), world.resource(HighScores)
    controls = world.resource(Input)
    serve = " or ".join([*names_of(controls.keys("serve")), "click"])
    if any(world.query(Title)):
        draw_options_hint(world, OPTIONS_AREA, controls.keys("options"))
        _draw_table(canvas, table, 560, 284)
    elif match.result:
        won = match.result == "won"
        canvas.draw(Renderable(NIGHT, size=(360, 352), rounding=16), (400, 308))
        canvas.draw(Renderable(RULE, size=(360, 352), rounding=16, outline=2), (400, 308))
        canvas.draw(Label("You win" if won else "Game over", GREEN if won else RED, size=48), (400, 180))
        points = f"A new best: {match.score:,}" if table.place == 0 else f"{match.score:,} points"
        canvas.draw(Label(points, YELLOW if table.place == 0 else PAPER, size=20), (400, 230))
        _draw_table(canvas, table, 400, 264)
        canvas.draw(Label(f"{serve} to play again", MIST, size=16), (400, 456))
    elif not any(ball.served for _, ball in world.query(Ball)):
        canvas.draw(Label(f"Level {match.level}", PAPER, size=28), (400, 420))
        canvas.draw(Label(f"{serve} to serve", MIST, size=16), (400, 456))
    if table.problem and (match.result or any(world.query(Title))):
        lines = textwrap.wrap(f"High scores are not being saved in {SAVES.folder}. {table.problem}", 110, max_lines=5)
        canvas.draw(Renderable(NIGHT, size=(800, 84)), (400, 526))
        canvas.draw(Label("\n".join(lines), ORANGE, size=12), (400, 526))


def _draw_table(canvas: Canvas, table: HighScores, x: float, top: float) -> None:
    canvas.draw(Renderable(PANEL, size=(240, 168), rounding=10), (x, top + 84))
    canvas.draw(Label("High scores", MIST, size=15), (x, top + 22))
    for place in range(PLACES):
        taken, y = place < len(table.best), top + 50 + 24 * place
        color = YELLOW if place == table.place else PAPER if taken else SLATE
        canvas.draw(Label(str(place + 1), color, size=16), (x - 80, y))
        canvas.draw(Label(f"{table.best[place]:,}" if taken else "-", color, size=16, align="right"), (x + 86, y))
