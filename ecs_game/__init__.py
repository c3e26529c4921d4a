"""A 2D entity-component-system game framework. Importing it loads no pygame."""

from pkgutil import extend_path

# In a checkout, this lets `components`, `systems` and `scenes` be found although they lie beside this folder.
__path__ = extend_path(__path__, __name__)

from .audio.cues import Music, PlaySound, Volumes
from .core.arrays import Arrays
from .core.conditions import any_with
from .core.look import Color, Look
from .core.queries import Query
from .core.schedule import Stage
from .core.snapshots import Snapshot
from .core.system import System
from .core.transience import transient
from .core.world import World
from .errors import GameFileError
from .files.atlas import Atlas, Image, Region
from .files.game import read_text
from .graphics.camera import Camera
from .graphics.canvas import Canvas
from .input.state import Input
from .launch import run
from .maps.cells import Cells
from .maps.map import Map, MapObject, Spawner
from .maps.text import Legend
from .maps.tile import Tile, TileShape
from .runtime.installation import report_pygame_clash as _report_pygame_clash
from .runtime.scene import PopScene, PushScene, Quit, ReplaceScene, Scene
from .runtime.screen import Screen
from .runtime.window_options import Window
from .storage.saves.saves import SaveFailed, Saves, WorldSaved

__all__ = [
    "Arrays",
    "Atlas",
    "Camera",
    "Canvas",
    "Cells",
    "Color",
    "GameFileError",
    "Image",
    "Input",
    "Legend",
    "Look",
    "Map",
    "MapObject",
    "Music",
    "PlaySound",
    "PopScene",
    "PushScene",
    "Query",
    "Quit",
    "Region",
    "ReplaceScene",
    "SaveFailed",
    "Saves",
    "Scene",
    "Screen",
    "Snapshot",
    "Spawner",
    "Stage",
    "System",
    "Tile",
    "TileShape",
    "Volumes",
    "Window",
    "World",
    "WorldSaved",
    "any_with",
    "read_text",
    "run",
    "transient",
]

_report_pygame_clash()  # here, because a game may use pygame itself long before the framework does
