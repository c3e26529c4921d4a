import json
from pathlib import Path

import pytest
from PIL import Image

from ecs_game.components import TileLayer
from ecs_game.systems import spawn_tiled_map


class Editor:
    """Writes maps into the working folder. sheet.png has 4 x 2 tiles of 32 pixels, and no two pixels alike."""

    def __init__(self, world):
        self.world = world
        sheet = Image.new("RGBA", (128, 64))
        sheet.putdata([(2 * x, 4 * y, 99, 255) for y in range(64) for x in range(128)])
        sheet.save("sheet.png")

    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return name

    def tileset(self, inside="", attributes='firstgid="1"', image="sheet.png"):
        size = 'name="set" tilewidth="32" tileheight="32"'
        return f'<tileset {attributes} {size}><image source="{image}"/>{inside}</tileset>'

    def layer(self, cells="1,2,3,0", attributes='name="ground"', inside=""):
        return f'<layer {attributes}>{inside}<data encoding="csv">{cells}</data></layer>'

    def properties(self, **values):
        listed = (
            f'<property name="{name}" type="bool" value="{str(value).lower()}"/>' for name, value in values.items()
        )
        return f"<properties>{''.join(listed)}</properties>"

    def tmx(self, body=None, tileset=None, name="map.tmx", **attributes):
        attributes = {"width": 2, "height": 2, "tilewidth": 32, "tileheight": 32} | attributes
        listed = " ".join(f'{key}="{value}"' for key, value in attributes.items())
        parts = [self.tileset() if tileset is None else tileset, self.layer() if body is None else body]
        return self.write(name, "\n".join([f"<map {listed}>", *parts, "</map>"]))

    def tmj(self, *layers, **members):
        tileset = {"firstgid": 1, "name": "set", "tilewidth": 32, "tileheight": 32, "image": "sheet.png"}
        usual = {"width": 2, "height": 2, "tilewidth": 32, "tileheight": 32, "tilesets": [tileset], "layers": layers}
        return self.write("map.tmj", usual | members)

    def spawn(self, path, *spawners, **options):
        return spawn_tiled_map(self.world, path, *spawners, **options)

    def ground(self, path, **options):
        return self.world.get(self.spawn(path, **options).layers["ground"], TileLayer)

    def ids(self, path):
        """Each cell's global id in sheet.png."""
        return {(x, y): 1 + tile.image.left // 32 + tile.image.top // 8 for x, y, tile in self.ground(path)}

    def objects(self, inside, tileset=None, **attributes):
        return self.spawn(self.tmx(f"<objectgroup>{inside}</objectgroup>", tileset, **attributes)).objects


@pytest.fixture
def editor(world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Editor(world)
