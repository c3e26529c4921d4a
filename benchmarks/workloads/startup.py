"""From starting Python to the first frame in a window, against the least that a pygame program does."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ecs_game.core.fields import COMPILED

from ..workload import OURS, Goal, Trial, Workload, require

BARE, BARE_WITHOUT_OPENGL = "bare pygame", "bare pygame without OpenGL"
README = Path(__file__).parents[2] / "README.md"

WINDOW = """
import pygame
pygame.init()
screen = pygame.display.set_mode((800, 600))
pygame.event.get()
pygame.draw.circle(screen, "white", (400, 300), 12)
pygame.display.flip()
"""
WINDOW_WITHOUT_OPENGL = "import os; os.environ['SDL_FRAMEBUFFER_ACCELERATION'] = '0'" + WINDOW
DEMO = "from ecs_game.cli import main; main(['run', 'breakout'])"

# Runs game.py, and ends it at its first frame. It imports nothing that Python has not loaded already.
STOPWATCH = """
import os, sys, time
sys.modules.update(numpy=None, pkg_resources=None)  # pygame loads these if it finds them, which pads any side

def stop():
    show()
    seconds, screen = time.process_time(), sys.modules["pygame"].display.get_surface()
    colors = {tuple(screen.get_at((x, 300))) for x in range(screen.get_width())}
    print(seconds, len(colors), flush=True)
    os._exit(0)

class Finder:
    def find_spec(self, name, path, target=None):
        global show
        if name == "pygame.time":  # pygame has just imported its display
            display = sys.modules["pygame.display"]
            show, display.flip = display.flip, stop
        elif name.startswith("ecs_game.") and sys.argv[1] == "interpreted":
            from importlib.machinery import FileFinder, SourceFileLoader
            return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)

sys.meta_path.insert(0, Finder())
__file__ = os.path.abspath("game.py")
exec(compile(open(__file__, "rb").read(), __file__, "exec"))
"""


@contextmanager
def screen() -> Iterator[dict[str, str]]:
    """The variables for a virtual screen, or where there is no Xvfb, for the real one."""
    if shutil.which("Xvfb") is None:
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


def first_frame(source: str) -> tuple[float, int]:
    """The CPU seconds until a program shows its first frame, and how many colours lie across the middle of it."""
    unwanted = ("SDL_VIDEODRIVER", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if name not in unwanted}
    with TemporaryDirectory() as folder, screen() as variables:
        Path(folder, "game.py").write_text(source, encoding="utf-8")
        command = [sys.executable, "-c", STOPWATCH, "compiled" if COMPILED else "interpreted"]
        environment = {**inherited, **variables, "XDG_DATA_HOME": folder}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    figures = re.search(r"^([\d.]+) (\d+)$", done.stdout, re.MULTILINE)
    require(figures is not None, f"no frame was shown. {done.stderr}")
    return float(figures[1]), int(figures[2])


def starting(source: str | None) -> Trial:
    """With no source, the game in the README."""
    source = source or README.read_text(encoding="utf-8").partition("```python\n")[2].partition("```")[0]
    starts = [first_frame(source)]  # leaves the bytecode, and the files in the system's cache

    def check() -> dict[str, float]:
        colors = min(colors for _, colors in starts)
        require(colors > 1, "a first frame was blank")
        return {"colours": colors}

    return Trial(lambda: starts.append(first_frame(source)), check, lambda: sum(seconds for seconds, _ in starts))


WORKLOADS = [
    Workload(
        f"start-{name}",
        f"start to first frame, {title}",
        {
            OURS: partial(starting, source),
            BARE: partial(starting, WINDOW),
            BARE_WITHOUT_OPENGL: partial(starting, WINDOW_WITHOUT_OPENGL),
        },
        (BARE,),
        Goal("cost"),
    )
    for name, title, source in [("game", "the README's game", None), ("demo", "Breakout", DEMO)]
]
