"""Which of the files in a game's folder are shipped."""

from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from ...errors import UsageError
from .destination import MANIFEST

_CLUTTER = ("__pycache__", "*.pyc", "*.egg-info", "*~", "thumbs.db")
_FOLDERS = ("tests", "test", "node_modules", "cvs", "_darcs")
_SIGNS = ("pyvenv.cfg", "conda-meta", MANIFEST)  # what marks a folder as an environment or a build, whatever its name
_TESTS = ("test_*.py", "*_test.py", "conftest.py")
_AT_THE_TOP = ("build", "dist", "*.zip", "*.tar.*", "*.tgz", "pyproject.toml", "requirements*.txt", "*.lock")
_SECRETS = (
    *(f"*.{ending}" for ending in ("env", "pem", "key", "p8", "p12", "pfx", "ppk", "jks", "keystore", "kdbx")),
    *(f"id_{kind}*" for kind in ("rsa", "dsa", "ecdsa", "ed25519")),
    *(f"{name}*.{kind}" for name in ("secrets", "client_secret") for kind in ("json", "toml", "yaml", "yml", "ini")),
    "credentials",
    "credentials.*",
)


@dataclass
class Contents:
    """Paths are relative to `folder`."""

    folder: Path
    files: list[Path] = field(default_factory=list)
    left_out: list[Path] = field(default_factory=list)


def contents_of(folder: Path, out: Path) -> Contents:
    if Path.home().resolve().is_relative_to(folder):
        raise UsageError(f"Everything in {folder} would be shipped with the game. Move it to a folder of its own.")
    contents = Contents(folder)
    _gather(contents, folder, out, [folder])
    return contents


def _gather(contents: Contents, folder: Path, out: Path, above: list[Path]) -> None:
    for path in sorted(folder.iterdir()):
        if _is_named(path, _CLUTTER):
            continue
        relative = path.relative_to(contents.folder)
        real = path.resolve() if path.exists() else None
        if (
            real is None
            or real == out
            or any(place.is_relative_to(real) for place in above)  # a link that leads round in a circle
            or _is_private(path)
            or _is_private(real)
            or (folder == contents.folder and _is_named(path, _AT_THE_TOP))
        ):
            contents.left_out.append(relative)
        elif path.is_dir():
            _gather(contents, path, out, [*above, real])
        else:
            contents.files.append(relative)


def _is_private(path: Path) -> bool:
    if path.is_dir():
        return _is_named(path, (".*", *_FOLDERS)) or any((path / sign).exists() for sign in _SIGNS)
    return not path.is_file() or _is_named(path, (".*", *_TESTS, *_SECRETS))


def _is_named(path: Path, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(path.name.lower(), pattern) for pattern in patterns)
