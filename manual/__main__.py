"""Makes the manual's pictures again: all of them, or those that are named."""

import argparse
import os
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}

from .pictures import PICTURES
from .pictures.tools import ROOT, save

parser = argparse.ArgumentParser("python -m manual", description=__doc__)
parser.add_argument("patterns", nargs="*", default=["*"], metavar="FILE", help="such as menu.png or 'gallery/*'")
parser.add_argument("--out", type=Path, default=ROOT / "docs" / "images", help="the folder to write to")
arguments = parser.parse_args()

chosen = [name for name in PICTURES if any(Path(name).match(pattern) for pattern in arguments.patterns)]
if not chosen:
    parser.error(f"No picture has such a name. The pictures are: {', '.join(PICTURES)}.")
for name in chosen:
    save(PICTURES[name](), arguments.out / name)
    print(f"{name}: {(arguments.out / name).stat().st_size // 1000} kB")
