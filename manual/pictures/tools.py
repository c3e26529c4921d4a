"""What the pictures share: loading a game, taking its frames, and writing small files."""

import re
import runpy
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image, ImageChops

from ecs_game import Scene
from ecs_game.testing import Driver

ROOT = Path(__file__).parents[2]
NIGHT, RULE, SLATE, MIST, PAPER = "#12162a", "#2b335c", "#56608f", "#97a1cc", "#f2f4ff"
RED, YELLOW, GREEN, BLUE = "#ff6347", "#ffd84d", "#52d98b", "#4db8ff"

Picture = Image.Image | bytes  # an image for a PNG file, or the contents of any other file
Pictures = dict[str, Callable[[], Picture]]  # by the file's path in docs/images


def save(picture: Picture, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(picture, bytes):
        file.write_bytes(picture)
    else:  # 256 colours make the file a third of the size
        picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(file, optimize=True)


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def scene_in(file: Path) -> Scene:
    """The one scene that a file defines."""
    names = runpy.run_path(str(file), run_name=file.stem).values()
    [scene] = [each for each in names if isinstance(each, type) and issubclass(each, Scene) and each is not Scene]
    return scene()


def code_on(page: str, file_name: str) -> str:
    """What the blocks of a page put into one file."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return "\n\n".join(re.findall(rf"^```python\n# {re.escape(file_name)}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE))


def frame_after(scene: Scene, ticks: int, *, autoplay: bool = False) -> Image.Image:
    with closing(Driver(scene, autoplay=autoplay)) as game:
        game.step(ticks)
        return image_of(game.frame())


class Trail:
    """Shows motion in one picture: the earlier frames shine faintly through the last."""

    def __init__(self, game: Driver, every: int) -> None:
        self.game, self.every = game, every
        self.earlier = image_of(game.frame())

    def follow(self, ticks: int) -> None:
        for _ in range(ticks // self.every):
            self.earlier = ImageChops.lighter(self.earlier, image_of(self.game.frame()))
            self.game.step(self.every)

    def picture(self) -> Image.Image:
        last = image_of(self.game.frame())
        return Image.blend(last, ImageChops.lighter(self.earlier, last), 0.3)


def output_of(*arguments: str | Path, suffix: str) -> bytes:
    """The file that an `ecs-game` command writes. Its path becomes the last argument."""
    with TemporaryDirectory() as folder:
        file = Path(folder, f"output{suffix}")
        subprocess.run([sys.executable, "-m", "ecs_game", *arguments, file], check=True, stdout=subprocess.DEVNULL)
        return file.read_bytes()
