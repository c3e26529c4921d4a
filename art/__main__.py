"""Makes every picture and sound again, in place. The same scripts always give the same pixels and samples."""

from pathlib import Path

from . import asteroids, breakout, platformer, rpg, slingshot, survivors

SCENES = Path(__file__).parent.parent / "scenes"

asteroids.make(SCENES.parent / "examples" / "asteroids" / "sounds")
breakout.make(SCENES / "breakout" / "sounds")
platformer.make(SCENES / "platformer" / "assets")
rpg.make(SCENES.parent / "examples" / "rpg" / "assets")
slingshot.make(SCENES / "slingshot" / "sounds")
survivors.make(SCENES.parent / "examples" / "survivors" / "assets")
