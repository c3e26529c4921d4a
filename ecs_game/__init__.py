"""A 2D entity-component-system game framework. Importing it loads no pygame."""

from pkgutil import extend_path

# In a checkout, this lets `components`, `systems` and `scenes` be found although they lie beside this folder.
__path__ = extend_path(__path__, __name__)

from .app.launch import run
from .app.scene import PopScene, PushScene, Quit, ReplaceScene, Scene, Window
from .audio.cues import Music, PlaySound, Volumes
from .core.schedule import Stage
from .core.state import Snapshot
from .core.values import transient
from .core.world import World
from .errors import GameFileError
from .files import read_text
from .graphics.atlas import Atlas, Region
from .graphics.camera import Camera
from .graphics.canvas import Canvas
from .input.state import Input
from .maps.map import Map, MapObject
from .maps.tile import Tile
from .saves.saves import SaveFailed, Saves, WorldSaved

__all__ = [
    "Atlas",
    "Camera",
    "Canvas",
    "GameFileError",
    "Input",
    "Map",
    "MapObject",
    "Music",
    "PlaySound",
    "PopScene",
    "PushScene",
    "Quit",
    "Region",
    "ReplaceScene",
    "SaveFailed",
    "Saves",
    "Scene",
    "Snapshot",
    "Stage",
    "Tile",
    "Volumes",
    "Window",
    "World",
    "WorldSaved",
    "read_text",
    "run",
    "transient",
]
