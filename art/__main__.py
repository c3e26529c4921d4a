"""Makes every picture and sound again, in place. The same scripts always give the same pixels and samples."""

from pathlib import Path

from . import platformer

SCENES = Path(__file__).parent.parent / "scenes"

platformer.make(SCENES / "platformer" / "assets")
