"""The figures in the title bar, and the message in the middle."""

from ecs_game import Canvas, World
from ecs_game.components import Label, Renderable

from ..theme import GREEN, MIST, PAPER, RED, RULE
from .parts import Ball, Match


def draw_hud(world: World, dt: float) -> None:
    canvas, match = world.resource(Canvas), world.resource(Match)
    canvas.draw(Label(f"{match.score:,}", PAPER, size=24), 400, 27)
    canvas.draw(Label(f"Level {match.level} of {len(match.levels)}", MIST, size=15, align="right"), 680, 27)
    for life in range(3):
        canvas.draw(Renderable(RED if life < match.lives else RULE, radius=7), 728 + 22 * life, 27)
    if match.result:
        won = match.result == "won"
        canvas.draw(Label("You win" if won else "Game over", GREEN if won else RED, size=48), 400, 410)
        canvas.draw(Label("Space or click to play again", MIST, size=16), 400, 456)
    elif not any(ball.served for _, ball in world.query(Ball)):
        canvas.draw(Label("Space or click to serve", MIST, size=16), 400, 456)
