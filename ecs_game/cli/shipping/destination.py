"""The `--out` folder. A build lists what it wrote, and only that is ever replaced."""

import hashlib
import json
import os
from contextlib import ExitStack
from pathlib import Path

from ...errors import UsageError

INTERNAL = "_internal"  # PyInstaller's name for the folder beside the executable
MANIFEST = f"{INTERNAL}/ecs-game-build.json"
VERSION = 1


def write_manifest(folder: Path) -> None:
    files = {name: _digest(folder / name) for name in _names_in(folder)}
    (folder / MANIFEST).write_text(json.dumps({"version": VERSION, "files": files}, indent=1), encoding="utf-8")


def require_replaceable(out: Path) -> None:
    """Accept only a missing or empty folder, or an earlier build that nobody has changed."""
    if not out.exists():
        return
    if not out.is_dir():
        raise UsageError(f"{out} is a file. Give --out a new folder.")
    if not any(out.iterdir()):
        return
    listed = _listed_in(out)
    for name in _names_in(out):
        if name != MANIFEST and (name not in listed or listed[name] != _digest(out / name)):
            raise UsageError(
                f"{out / name} was {'changed' if name in listed else 'added'} after the last build, and would be "
                "lost. Nothing was written. Move it away, or give --out a new folder."
            )


def replace(out: Path, built: Path, trash: Path) -> None:
    """Move the old build to `trash` and the new one in, or else put everything back."""
    require_replaceable(out)  # again, because building takes a while
    out.mkdir(exist_ok=True)
    trash.mkdir()
    with ExitStack() as undo:
        for source, target in ((out, trash), (built, out)):
            for path in list(source.iterdir()):
                undo.callback(path.rename(target / path.name).rename, path)
        undo.pop_all()


def _listed_in(out: Path) -> dict[str, str]:
    try:
        manifest = json.loads((out / MANIFEST).read_bytes())
        if manifest["version"] == VERSION:
            return dict(manifest["files"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    raise UsageError(
        f"{out} is not empty, and is not a build that this version knows. Nothing was written. Give --out a new folder."
    )


def _names_in(folder: Path) -> list[str]:
    paths = [Path(parent, name) for parent, folders, files in os.walk(folder) for name in folders + files]
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_symlink() or not path.is_dir())


def _digest(path: Path) -> str:
    if not path.is_file():
        return "link"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
