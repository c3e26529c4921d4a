"""The demos, the example games and the tutorial's game, each playing itself."""

from contextlib import closing
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from ecs_game.scenes.breakout import Ball, Breakout
from ecs_game.testing import Driver

from .tools import ROOT, Pictures, code_on, image_of, output_of


def screenshot(game: str | Path, ticks: int, *flags: str, width: int | None = None) -> Image.Image:
    arguments = "run", game, "--headless", "--autoplay", "--ticks", str(ticks), *flags, "--screenshot"
    image = Image.open(BytesIO(output_of(*arguments, suffix=".png")))
    if width:
        image.thumbnail((width, width), Image.Resampling.LANCZOS)
    return image


def film(game: str | Path, ticks: int, *flags: str) -> bytes:
    return output_of("run", game, "--headless", "--autoplay", "--ticks", str(ticks), *flags, "--gif", suffix=".gif")


def breakout() -> Image.Image:
    """The last level, soon after a power-up has split the ball."""
    with closing(Driver(Breakout(level=5), seed=1, autoplay=True)) as game:
        game.run_until(lambda: len(game.world.query(Ball)) > 2, limit=6000)
        game.step(90)
        return image_of(game.frame()).resize((400, 300), Image.Resampling.LANCZOS)


def catch() -> bytes:
    with TemporaryDirectory() as folder:
        file = Path(folder, "catch.py")
        file.write_text(code_on("tutorial.md", file.name), encoding="utf-8")
        return film(file, 480)


EXAMPLES = ROOT / "examples"
PICTURES: Pictures = {
    "breakout.gif": partial(film, "breakout", 590, "--seed", "31", "--set", "level=3"),
    "demo-breakout.png": breakout,
    "demo-platformer.png": partial(screenshot, "platformer", 300),
    "demo-sandbox.png": partial(screenshot, "sandbox", 240, width=400),
    "demo-slingshot.png": partial(screenshot, "slingshot", 200, "--set", "level=5"),
    "example-asteroids.png": partial(screenshot, EXAMPLES / "asteroids" / "asteroids.py", 220, width=480),
    "example-pong.png": partial(screenshot, EXAMPLES / "pong" / "pong.py", 900, width=480),
    "example-rpg.png": partial(screenshot, EXAMPLES / "rpg" / "rpg.py", 290, width=480),
    "example-survivors.png": partial(screenshot, f"{EXAMPLES}/survivors/survivors.py:Graveyard", 1200, width=480),
    "tutorial-catch.gif": catch,
}
