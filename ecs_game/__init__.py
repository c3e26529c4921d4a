"""A 2D entity-component-system game framework. Importing it loads no pygame."""

from pkgutil import extend_path

# In a checkout, this lets `components`, `systems` and `scenes` be found although they lie beside this folder.
__path__ = extend_path(__path__, __name__)

from .app.launch import run
from .app.scene import PopScene, PushScene, Quit, ReplaceScene, Scene, Window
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

__all__ = [
    "Atlas",
    "Camera",
    "Canvas",
    "GameFileError",
    "Input",
    "Map",
    "MapObject",
    "PopScene",
    "PushScene",
    "Quit",
    "Region",
    "ReplaceScene",
    "Scene",
    "Snapshot",
    "Stage",
    "Tile",
    "Window",
    "World",
    "read_text",
    "run",
    "transient",
]
