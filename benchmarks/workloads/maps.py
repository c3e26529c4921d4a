"""Tile maps: scrolling, loading and memory. Every side reads the same Tiled file."""

import base64
import gc
import random
import tracemalloc
import zlib
from array import array
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ecs_game import Camera, World
from ecs_game.components import Renderable, TileLayer
from ecs_game.core.internals import run_draw_stage
from ecs_game.graphics.backend import pygame
from ecs_game.systems import add_standard_systems, spawn_tiled_map

from ..layouts import DT
from ..workload import OURS, Goal, Trial, Workload, each, require
from .frames import frames_of

SCREEN = (800, 600)
TILE = 32  # pixels
KINDS = 32  # of ground, and as many of scenery
SCENERY = 0.1  # the share of cells that have some
OBJECTS = 40  # in the small map; half of them are tiles
SPEED = (4, 3)  # pixels a frame
SMALL, PYSCROLL, PYTMX = f"{OURS}, 50 x 50", "pyscroll", "pytmx"


class Level:
    """A square map in a temporary folder: a layer of opaque ground, and one of sparse scenery with clear corners."""

    def __init__(self, side: int, encoding: str = "zlib") -> None:
        self.side = side
        self.folder = TemporaryDirectory()
        self.path = Path(self.folder.name, "level.tmx")
        chance = random.Random(1)
        scenery = [0] * round(KINDS / SCENERY - KINDS) + list(range(KINDS + 1, 2 * KINDS + 1))
        self.layers = [array("I", chance.choices(ids, k=side * side)) for ids in (range(1, KINDS + 1), scenery)]
        sheet = pygame.Surface((KINDS * TILE, 2 * TILE), pygame.SRCALPHA)
        for kind in range(KINDS):
            sheet.fill(color_of(kind + 1), (kind * TILE, 0, TILE, TILE))
            pygame.draw.circle(sheet, color_of(KINDS + kind + 1), ((kind + 0.5) * TILE, 1.5 * TILE), TILE / 2 - 2)
        pygame.image.save(sheet, self.path.with_name("sheet.png"))
        size, tile_size = f'width="{side}" height="{side}"', f'tilewidth="{TILE}" tileheight="{TILE}"'
        self.path.write_text(
            f'<map version="1.10" orientation="orthogonal" {size} {tile_size}>'
            f'<tileset firstgid="1" name="sheet" {tile_size} tilecount="{2 * KINDS}" columns="{KINDS}">'
            f'<image source="sheet.png" width="{KINDS * TILE}" height="{2 * TILE}"/></tileset>'
            + "".join(
                f'<layer name="{name}" {size}>{data_of(ids, encoding)}</layer>'
                for name, ids in zip(("ground", "scenery"), self.layers, strict=True)
            )
            + "</map>"
        )

    def view(self, frame: int) -> tuple[int, int]:
        """The top left of the screen, which rebounds from the map's edges."""
        rooms = [self.side * TILE - length for length in SCREEN]
        x, y = (room - abs(frame * speed % (2 * room) - room) for speed, room in zip(SPEED, rooms, strict=True))
        return x, y

    def check_picture(self, surface: pygame.Surface, left: int, top: int) -> dict[str, float]:
        """The middle of each cell on the screen has the colour of its upper tile."""
        checked = 0
        for y in range((TILE // 2 - top) % TILE, SCREEN[1], TILE):
            for x in range((TILE // 2 - left) % TILE, SCREEN[0], TILE):
                ground, scenery = (ids[(top + y) // TILE * self.side + (left + x) // TILE] for ids in self.layers)
                require(surface.get_at((x, y))[:3] == color_of(scenery or ground), f"the cell at {x}, {y} is wrong")
                checked += 1
        return {"cells right": checked}

    def check_tiles(self, loaded: Any) -> dict[str, float]:
        if isinstance(loaded, World):
            found = sum(1 for _, layer in loaded.query(TileLayer) for _ in layer)
        else:
            found = sum(1 for layer in loaded.layers for row in layer.data for tile in row if tile)
        expected = sum(len(ids) - ids.count(0) for ids in self.layers)
        require(found == expected, f"{found} of {expected} tiles were loaded")
        return {"tiles": found}


class Village(Level):
    """A small map as people make them: every tile of the sheet in use, many with properties, and objects on top."""

    def __init__(self) -> None:
        super().__init__(40)
        chance = random.Random(2)
        values = '<properties><property name="cost" type="int" value="{}"/><property name="sound" value="step"/>'
        values += "</properties>"
        tiles = "".join(f'<tile id="{number}">{values.format(number)}</tile>' for number in range(0, 2 * KINDS, 2))
        objects = "".join(
            f'<object id="{number + 1}" type="door" x="{chance.randrange(1200)}" y="{chance.randrange(1200)}" '
            f'width="{TILE}" height="{TILE}" gid="{number % 2 * (KINDS + number // 2 + 1)}">'
            f"{values.format(number)}</object>"
            for number in range(OBJECTS)
        )
        text = self.path.read_text().replace("</tileset>", f"{tiles}</tileset>")
        objects = objects.replace(' gid="0"', "")
        self.path.write_text(text.replace("</map>", f'<objectgroup name="things">{objects}</objectgroup></map>'))

    def check_tiles(self, loaded: Any) -> dict[str, float]:
        if isinstance(loaded, World):
            shown = sum(1 for _ in loaded.query(Renderable))
        else:
            shown = sum(1 for thing in loaded.objects if thing.gid)
            loaded.layers = loaded.layers[:2]
        require(shown == OBJECTS // 2, f"{shown} of {OBJECTS // 2} tile objects were loaded")
        return {**super().check_tiles(loaded), "tile objects": shown}


def color_of(tile_id: int) -> tuple[int, int, int]:
    return 3 * tile_id, 255 - 3 * tile_id, 128


def data_of(ids: "array[int]", encoding: str) -> str:
    if encoding == "csv":
        return f'<data encoding="csv">{",".join(map(str, ids))}</data>'
    return f'<data encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(ids, 1)).decode()}</data>'


def scrolling(name: str, side: int, whole_frame: bool = False) -> Trial:
    level = Level(side)
    surface, show = pyscroll_view(level.path) if name == PYSCROLL else our_view(level.path, whole_frame)
    level.folder.cleanup()
    frames = count()

    def frame() -> tuple[int, int]:
        left, top = level.view(next(frames))
        show(left + SCREEN[0] // 2, top + SCREEN[1] // 2)
        return left, top

    for _ in range(200):
        frame()
    return Trial(frame, lambda: level.check_picture(surface, *frame()))


def our_view(path: Path, whole_frame: bool) -> tuple[pygame.Surface, Callable[[int, int], None]]:
    world, camera = World(), Camera()
    add_standard_systems(world)
    world.add_resource(camera)
    spawn_tiled_map(world, path)
    surface, frame = frames_of(world, SCREEN)
    if not whole_frame:  # as pyscroll: no tick, and no clearing of a screen that the ground covers
        frame = partial(run_draw_stage, world, DT)

    def show(x: int, y: int) -> None:
        camera.x, camera.y = x, y
        frame()

    show(*SCREEN)  # reads the sheet
    return surface, show


def pyscroll_view(path: Path) -> tuple[pygame.Surface, Callable[[int, int], None]]:
    import pyscroll
    from pytmx.util_pygame import load_pygame

    screen = pygame.display.set_mode(SCREEN)
    renderer = pyscroll.BufferedRenderer(pyscroll.TiledMapData(load_pygame(str(path))), SCREEN)

    def show(x: int, y: int) -> None:
        renderer.center((x, y))
        renderer.draw(screen, screen.get_rect())

    return screen, show


def loader(name: str) -> Callable[[Path], Any]:
    def ours(path: Path) -> World:
        world = World()
        spawn_tiled_map(world, path)
        return world

    if name == OURS:
        return ours
    from pytmx import TiledMap

    return lambda path: TiledMap(str(path))


def loading(name: str, make: Callable[[], Level]) -> Trial:
    level, load = make(), loader(name)
    load(level.path)

    def check() -> dict[str, float]:
        with level.folder:
            return level.check_tiles(load(level.path))

    return Trial(lambda: load(level.path), check)


def memory(name: str, side: int) -> Trial:
    level, load = Level(side), loader(name)

    def check() -> dict[str, float]:
        with level.folder:
            tracemalloc.start()
            loaded = load(level.path)
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return {"bytes": held / sum(map(len, level.layers)), **level.check_tiles(loaded)}

    return Trial(lambda: None, check)


WORKLOADS = [
    Workload(
        "map-size",
        "frame on a map of 2,000 x 2,000",
        {OURS: partial(scrolling, OURS, 2000, whole_frame=True), SMALL: partial(scrolling, OURS, 50, whole_frame=True)},
        (SMALL,),
        Goal("cost", 1.2, 1.1),
    ),
    Workload(
        "map-scroll", "scrolling a map", each((OURS, PYSCROLL), scrolling, 500), (PYSCROLL,), Goal("speedup", 1, 2)
    ),
    *(
        Workload(
            f"map-load-{encoding}",
            f"loading a map of 200 x 200, {encoding}",
            each((OURS, PYTMX), loading, partial(Level, 200, encoding)),
            (PYTMX,),
            Goal("speedup", 1, 3),
        )
        for encoding in ("csv", "zlib")
    ),
    Workload(
        "map-load-small",
        "loading a map of 40 x 40 with objects",
        each((OURS, PYTMX), loading, Village),
        (PYTMX,),
        Goal("speedup"),
    ),
    Workload(
        "map-memory",
        "memory per cell of a layer",
        each((OURS, PYTMX), memory, 500),
        goal=Goal("figure", 8, 4),
        unit="bytes",
    ),
]
