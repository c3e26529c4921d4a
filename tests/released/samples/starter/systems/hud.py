from ecs_game import Canvas, World
from ecs_game.components import Label, Renderable

from components.progress import Progress
from entities import BLUE, GOLD, MIST, NIGHT, RED


def draw_hud(world: World, dt: float) -> None:
    """The score, the lives and a line of help. Drawing never changes the world."""
    canvas, progress = world.resource(Canvas), world.resource(Progress)
    canvas.draw(Label(str(progress.score), GOLD, size=28, align="left"), (24, 32))
    for life in range(progress.lives):
        canvas.draw(Renderable(BLUE, size=(18, 18), rounding=5), (768 - 26 * life, 32))
    canvas.draw(Label("Arrows or WASD: take the gold, dodge the red.      Esc: quit", MIST, size=14), (400, 580))
    if progress.lives == 0:
        canvas.draw(Renderable(NIGHT, size=(400, 150), rounding=14), (400, 298))
        canvas.draw(Label("Game over", RED, size=56), (400, 280))
        canvas.draw(Label("Space to play again", MIST), (400, 335))
