"""`ecs-game new`: a small game to start from."""

import argparse
import json
import os
import re
import shlex
import unicodedata
from contextlib import ExitStack, suppress
from pathlib import Path
from string import Template

from ..errors import UsageError, unknown
from ..runtime.scene import Scene
from ..runtime.scene_origin import name_of_scene
from .copying import files_of, module_of
from .loading import demos
from .parser import Commands

FRAMEWORK = "ecs-game-framework"
TEMPLATE = Path(__file__).with_name("template")  # its files end in .in, so that no tool takes them for our own code
DEMO_TEMPLATE = TEMPLATE.with_name("demo_template")
SHARED = ("pyproject.toml", "gitignore")  # what a copy of a demo takes from the first template
LONGEST_TITLE = 50  # letters; more would not fit its line of the scene

_FROM_ORIGIN = """\
# Keep the address: by its name alone, pip would fetch whatever somebody else has put on PyPI.
dependencies = [{}]"""
_FROM_NOWHERE = f"""\
# Add "{FRAMEWORK} @ URL" here, with the git or file URL of the framework.
# Never its name alone: pip would fetch whatever somebody else has put on PyPI.
dependencies = []"""


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("new", help="write a small game, with tests, to start from")
    parser.add_argument("name", metavar="NAME", help="the folder to write it in")
    parser.add_argument("--from", dest="demo", metavar="DEMO", help="copy a demo; `ecs-game list` names them")
    parser.set_defaults(command=create_game)


def create_game(parsed: argparse.Namespace) -> int:
    if not parsed.name.strip() or not parsed.name.isprintable():
        raise UsageError(f"{parsed.name!r} cannot name a folder. Give a name, as in `ecs-game new my-game`.")
    demo = None if parsed.demo is None else _demo_named(parsed.demo)
    folder, origin = Path(parsed.name), _origin()
    _write_all(folder, _files(Path(os.path.abspath(folder)).name, origin, demo))  # noqa: PTH100, a link keeps its own name
    place = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
    print(f"Wrote a game in {folder}. Play it, edit it while it runs, and test it:\n")
    print(f"    cd {place}\n    ecs-game run main.py --watch\n    pytest")
    if origin is None:
        print(f"\nIt is not known where {FRAMEWORK} came from, so add its URL to the game's pyproject.toml.")
    return 0


def _demo_named(name: str) -> type[Scene]:
    known = demos()
    if name.lower() not in known:
        raise UsageError(unknown("demo", name, known))
    return known[name.lower()]


def _files(name: str, origin: str | None, demo: type[Scene] | None) -> dict[Path, bytes]:
    """The content of each file. The name is never used as an identifier, so it can be any text."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = re.findall(r"[a-z0-9]+", plain) or ["my"]
    blanks = {
        "name": name,
        "title": json.dumps(name[:LONGEST_TITLE], ensure_ascii=False),
        # With this ending a game called pygame or pytest cannot be installed in that package's place.
        "project": "-".join(words).removesuffix("-game") + "-game",
        "dependencies": _FROM_ORIGIN.format(json.dumps(f"{FRAMEWORK} @ {origin}")) if origin else _FROM_NOWHERE,
    }
    files = _filled(TEMPLATE, blanks)
    if demo is not None:
        copied, module = files_of(demo, blanks["project"]), module_of(demo)
        blanks |= {
            "demo": name_of_scene(demo),
            "scene": demo.__name__,
            "summary": (demo.__doc__ or "").partition("\n")[0],
            "module": module,
            "place": f"{module}.py" if Path("scenes", f"{module}.py") in copied else f"{module}/",
        }
        files = {Path(shared): files[Path(shared)] for shared in SHARED} | _filled(DEMO_TEMPLATE, blanks) | copied
    files[Path(".gitignore")] = files.pop(Path("gitignore"))  # a wheel leaves hidden files out
    return files


def _filled(template: Path, blanks: dict[str, str]) -> dict[Path, bytes]:
    return {
        path.relative_to(template).with_suffix(""): Template(path.read_text("utf-8")).substitute(blanks).encode()
        for path in sorted(template.rglob("*.in"))
    }


def _origin() -> str | None:
    """The URL from which this copy was installed, if the installer recorded one and it still exists."""
    from importlib.metadata import distributions  # these take longer to import than the rest of the command line
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    for distribution in distributions(name=FRAMEWORK):
        with suppress(ValueError, KeyError, TypeError):
            note = json.loads(distribution.read_text("direct_url.json") or "")
            url, parts = note["url"], urlsplit(note["url"])
            if not parts.scheme or (parts.scheme == "file" and not Path(url2pathname(parts.path)).exists()):
                continue
            if "vcs_info" in note:
                url = url.replace("file:///", "file://localhost/", 1)  # older pips refuse a git URL with no host
                url = f"{note['vcs_info']['vcs']}+{url}@{note['vcs_info']['commit_id']}"
            return f"{url}#subdirectory={note['subdirectory']}" if "subdirectory" in note else str(url)
    return None


def _write_all(folder: Path, files: dict[Path, bytes]) -> None:
    """Write all of the files or none of them. No existing file is replaced."""
    if taken := [str(folder / path) for path in files if os.path.lexists(folder / path)]:
        more = f" ({len(taken)} of the game's files do)" if len(taken) > 1 else ""
        raise UsageError(f"{taken[0]} already exists{more}. Nothing was written. Choose another name.")
    try:
        with ExitStack() as undo:
            for path, content in files.items():
                for parent in reversed((folder / path).parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with (folder / path).open("xb") as file:
                    undo.callback((folder / path).unlink)
                    file.write(content)
            undo.pop_all()
    except OSError as error:
        cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise UsageError(
            f"{error.filename or folder} cannot be written: {cause}. Nothing was written. Choose another name."
        ) from None
