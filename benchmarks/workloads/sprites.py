"""Crowds of sprites, with the game's own update written as the same Python loop on every side.

The rows against Arcade draw with OpenGL, and time only the main thread: without a GPU, other threads do its work.
"""

import math
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from time import process_time, thread_time
from typing import Any

from ecs_game import Atlas, Camera, Canvas, Scene, Tile, Window, World
from ecs_game.components import Position, Renderable, TileLayer
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.canvas import drawing_of
from ecs_game.runtime.game import Game
from ecs_game.runtime.window.display import Display
from ecs_game.systems import add_standard_systems, render

from ..layouts import DT
from ..workload import OURS, Goal, Trial, Workload, against_itself, each, require

ARCADE, LAYERED, SORTED = "Arcade", "pygame LayeredUpdates", "pygame sorted Group"
WIDTH, HEIGHT = SIZE = 1280, 720
SIDE, FRAMES, FRAMES_A_SECOND = 16, 4, 8
EDGE = 16.0
ACROSS, DOWN = WIDTH - 2 * EDGE, HEIGHT - 2 * EDGE  # within which they wrap round, wholly on the screen
CELLS = 160  # a side of the map, which is larger than the widest view
WARM_UP = 10


@dataclass(slots=True)
class Walk:
    across: float
    down: float
    spin: float
    age: float
    frame: int = 0


def crowd(count: int) -> list[tuple[float, float, tuple[int, int, int], Walk]]:
    chance = Random(0)
    return [
        (
            chance.uniform(0, WIDTH),
            chance.uniform(0, HEIGHT),
            (255, chance.randrange(128, 256), chance.randrange(128, 256)),
            Walk(chance.uniform(-60, 60), chance.uniform(-60, 60), chance.uniform(-180, 180), chance.random()),
        )
        for _ in range(count)
    ]


def sheet_file(soft: bool = True) -> Path:
    """The frames of a red walker with a soft or a hard edge, and then two green tiles."""
    large = pygame.Surface((4 * SIDE * (FRAMES + 2), 4 * SIDE), pygame.SRCALPHA)
    large.fill((255, 60, 60, 0))
    for frame in range(FRAMES):
        pygame.draw.ellipse(large, (255, 60, 60), (4 * SIDE * frame + 8 + 2 * frame, 2, 44 - 2 * frame, 60))
    sheet = (pygame.transform.smoothscale if soft else pygame.transform.scale)(large, (SIDE * (FRAMES + 2), SIDE))
    for number in range(2):
        sheet.fill((0, 110 + 30 * number, 0), (SIDE * (FRAMES + number), 0, SIDE, SIDE))
    path = Path(tempfile.gettempdir(), f"ecs-game-benchmark-{os.getpid()}.png")
    pygame.image.save(sheet, path)
    return path


def zoom_at(tick: int) -> float:
    return 1.1 + 0.4 * math.sin(tick * DT * 2)


def finished(frame: Callable[[], object], picture: Callable[[], Any], sheet: Path, clock: Any, tiled: bool) -> Trial:
    for _ in range(WARM_UP):
        frame()
    sheet.unlink()

    def check() -> dict[str, float]:
        colors = pygame.surfarray.array3d(picture())
        red, green = (colors[..., 0] > 128).mean(), (colors[..., 1] > 100).mean()
        require(red > 0.15, f"sprites cover {red:.0%} of the picture")
        require(not tiled or red + green > 0.9, f"sprites and tiles cover {red + green:.0%} of the picture")
        return {"% sprites": round(100 * red)}

    return Trial(frame, check, clock)


# Ours


def move(world: World, dt: float) -> None:
    for _, position, walk in world.query(Position, Walk):
        position.x = (position.x + walk.across * dt - EDGE) % ACROSS + EDGE
        position.y = (position.y + walk.down * dt - EDGE) % DOWN + EDGE


def move_and_turn(world: World, dt: float) -> None:
    for _, position, look, walk in world.query(Position, Renderable, Walk):
        position.x = (position.x + walk.across * dt - EDGE) % ACROSS + EDGE
        position.y = (position.y + walk.down * dt - EDGE) % DOWN + EDGE
        look.rotation += walk.spin * dt


class Crowd(Scene):
    window = Window(size=SIZE)

    def __init__(self, kind: str, count: int, sheet: Path) -> None:
        self.kind, self.count, atlas = kind, count, Atlas(sheet, SIDE)
        self.images = [atlas[number] for number in range(FRAMES + 2)]

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system({"turning": move_and_turn, "walking": self.walk, "sorted": move}[self.kind])
        if self.kind == "walking":
            tiles = [Tile(image=image) for image in self.images[FRAMES:]]
            rows = [[tiles[(row + column) % 2] for column in range(CELLS)] for row in range(CELLS)]
            corner = (WIDTH - CELLS * SIDE) / 2, (HEIGHT - CELLS * SIDE) / 2
            world.spawn(Position(*corner), TileLayer(SIDE, rows))
            world.add_resource(Camera(WIDTH / 2, HEIGHT / 2))
        for x, y, tint, walk in crowd(self.count):
            turns = self.kind == "turning"
            look = Renderable(tint if turns else "white", image=self.images[0], y_sort=not turns)
            world.spawn(Position(x, y), look, walk)

    def walk(self, world: World, dt: float) -> None:
        world.resource(Camera).zoom = zoom_at(world.tick)
        for _, position, look, walk in world.query(Position, Renderable, Walk):
            position.x = (position.x + walk.across * dt - EDGE) % ACROSS + EDGE
            position.y = (position.y + walk.down * dt - EDGE) % DOWN + EDGE
            walk.age += dt
            if (frame := int(walk.age * FRAMES_A_SECOND) % FRAMES) != walk.frame:
                walk.frame, look.image = frame, self.images[frame]


def has_desktop() -> bool:
    return os.name == "nt" or os.uname().sysname == "Darwin" or "DISPLAY" in os.environ


def ours_on_the_gpu(kind: str, count: int) -> Trial:
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    if has_desktop():
        del os.environ["SDL_VIDEODRIVER"]
    os.environ["SDL_RENDER_VSYNC"] = "0"
    display, sheet = Display(Crowd.window, backend="gpu"), sheet_file()
    device, game = display.output.device, Game(Crowd(kind, count, sheet))
    require(device is not None, "there is no OpenGL")

    def frame() -> None:
        game.tick()
        display.show(game.draw(device_for=display.device_for), game.window)

    def picture() -> pygame.Surface:
        require(display.output.device is device, "the device was lost")
        return game.draw(device_for=display.device_for).surface

    return finished(frame, picture, sheet, thread_time, kind == "walking")


def ours_in_software(count: int, soft: bool) -> Trial:
    sheet = sheet_file(soft)
    game = Game(Crowd("sorted", count, sheet))
    return finished(lambda: (game.tick(), game.draw()), lambda: game.draw().surface, sheet, process_time, False)


# Arcade


def in_arcade(kind: str, count: int) -> Trial:
    if not has_desktop():
        os.environ["ARCADE_HEADLESS"] = "True"
    require(find_spec("arcade") is not None, 'Arcade is missing. Run: pip install --no-deps "arcade~=3.3.3"')
    import arcade

    window, sheet = arcade.Window(*SIZE, vsync=False, antialiasing=False), sheet_file()
    textures = arcade.load_spritesheet(sheet).get_texture_grid((SIDE, SIDE), FRAMES + 2, FRAMES + 2)
    sprites, tiles, camera = arcade.SpriteList(), arcade.SpriteList(), arcade.Camera2D()
    walkers = [(arcade.Sprite(textures[0], 1, x, y), tint, walk) for x, y, tint, walk in crowd(count)]
    for sprite, tint, _ in walkers:
        sprite.color = tint if kind == "turning" else (255, 255, 255)
        sprites.append(sprite)
    for cell in range(CELLS * CELLS if kind == "walking" else 0):
        row, column = divmod(cell, CELLS)
        x, y = WIDTH / 2 + (column + 0.5 - CELLS / 2) * SIDE, HEIGHT / 2 + (row + 0.5 - CELLS / 2) * SIDE
        tiles.append(arcade.BasicSprite(textures[FRAMES + (row + column) % 2], 1, x, y))
    pairs, ticks = [(sprite, walk) for sprite, _, walk in walkers], [0]

    def turn() -> None:
        for sprite, walk in pairs:
            x, y = sprite.position
            sprite.position = (x + walk.across * DT - EDGE) % ACROSS + EDGE, (y + walk.down * DT - EDGE) % DOWN + EDGE
            sprite.angle += walk.spin * DT

    def walk_on() -> None:
        ticks[0] += 1
        camera.zoom = zoom_at(ticks[0])
        for sprite, walk in pairs:
            x, y = sprite.position
            sprite.position = (x + walk.across * DT - EDGE) % ACROSS + EDGE, (y + walk.down * DT - EDGE) % DOWN + EDGE
            walk.age += DT
            if (frame := int(walk.age * FRAMES_A_SECOND) % FRAMES) != walk.frame:
                walk.frame, sprite.texture = frame, textures[frame]
        sprites.sort(key=lambda sprite: -sprite.center_y)

    def draw() -> None:
        window.clear()
        camera.use()
        tiles.draw()
        sprites.draw()

    def frame() -> None:
        turn() if kind == "turning" else walk_on()
        draw()
        window.flip()

    def picture() -> pygame.Surface:
        draw()
        return pygame.image.frombytes(arcade.get_image().convert("RGB").tobytes(), SIZE, "RGB")

    return finished(frame, picture, sheet, thread_time, kind == "walking")


def on_the_gpu(name: str, kind: str, count: int) -> Trial:
    return ours_on_the_gpu(kind, count) if name == OURS else in_arcade(kind, count)


# pygame's groups


class Walker(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface, x: float, y: float, walk: Walk) -> None:
        super().__init__()
        self.image, self.rect, self.x, self.y, self.walk = image, image.get_rect(), x, y, walk


def in_software(name: str, count: int, soft: bool) -> Trial:
    if name == OURS:
        return ours_in_software(count, soft)
    screen, sheet = pygame.display.set_mode(SIZE), sheet_file(soft)
    image = pygame.image.load(sheet).subsurface(0, 0, SIDE, SIDE).convert_alpha()
    walkers = [Walker(image, x, y, walk) for x, y, _, walk in crowd(count)]
    group: Any = (pygame.sprite.LayeredUpdates if name == LAYERED else pygame.sprite.Group)(walkers)

    def frame() -> None:
        for walker in walkers:
            walker.x = (walker.x + walker.walk.across * DT - EDGE) % ACROSS + EDGE
            walker.y = (walker.y + walker.walk.down * DT - EDGE) % DOWN + EDGE
            walker.rect.center = walker.x, walker.y
        screen.fill("black")
        if name == SORTED:
            screen.blits([(each.image, each.rect) for each in sorted(group, key=lambda each: each.y)], False)
            return
        for walker in walkers:
            if walker.layer != walker.rect.bottom:
                group.change_layer(walker, walker.rect.bottom)
        group.draw(screen)

    return finished(frame, lambda: screen, sheet, process_time, False)


# Writes that need no new picture


def written(field: str | None, count: int) -> Trial:
    """Only the drawing is timed."""
    world, canvas, sheet, spent = World(), Canvas(SIZE), sheet_file(), [0.0]
    Crowd("sorted", count, sheet).setup(world)
    world.add_resource(canvas)
    for _, look in world.query(Renderable):
        look.y_sort = False

    def frame() -> None:
        world.step()
        for _, position, look in world.query(Position, Renderable) if field else ():
            setattr(look, field or "", position.y if field == "z" else False)
        started = process_time()
        drawing_of(canvas).begin_frame("black")
        render(world, DT)
        spent[0] += process_time() - started

    return finished(frame, lambda: canvas.surface, sheet, lambda: spent[0], False)


UNWRITTEN = ("nothing written", partial(written, None, 3000))
WORKLOADS = [
    Workload(
        "sprites-turning",
        "10,000 turning, tinted sprites on the GPU, main thread",
        each((OURS, ARCADE), on_the_gpu, "turning", 10_000),
        (ARCADE,),
        Goal("speedup", 1.5, 3),
    ),
    Workload(
        "sprites-walking",
        "3,000 animated sprites sorted by y over a tile map, zooming, on the GPU, main thread",
        each((OURS, ARCADE), on_the_gpu, "walking", 3000),
        (ARCADE,),
        Goal("speedup", 1.5, 3),
    ),
    Workload(
        "sprites-sorted",
        "3,000 sprites sorted by y, in software",
        each((OURS, LAYERED, SORTED), in_software, 3000, False),
        (LAYERED, SORTED),
        Goal("speedup", 1.5, 3),
    ),
    Workload(
        "sprites-soft",
        "3,000 sprites with soft edges sorted by y, in software",
        each((OURS, SORTED), in_software, 3000, True),
        (SORTED,),
        Goal("speedup"),
    ),
    against_itself(
        "write-z", "drawing 3,000 looks whose z is set each frame", partial(written, "z", 3000), UNWRITTEN, 1.5
    ),
    against_itself(
        "write-same",
        "drawing 3,000 looks whose flip_x is set as it was",
        partial(written, "flip_x", 3000),
        UNWRITTEN,
        1.5,
    ),
]
