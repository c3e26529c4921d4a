"""The game's own modules: which they are, and what was in them when they were loaded."""

import importlib
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import FrameType

from ...files.game import read_bytes
from .patching import plan_patch

_INSTALLED = {"site-packages", "dist-packages"}


class Sources:
    """The modules under `folder`, less any library that is installed there."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.loaded: dict[Path, bytes] = {}
        self._packages: set[str] = set()
        self._seen = set(sys.modules)
        self._builders: defaultdict[str, set[str]] = defaultdict(set)
        self._outer_profiler = sys.getprofile()

    def owns(self, path: Path) -> bool:
        return (
            path.suffix == ".py"
            and path.is_relative_to(self.folder)
            and _INSTALLED.isdisjoint(path.relative_to(self.folder).parts)
            and not path.is_relative_to(sysconfig.get_path("stdlib"))
        )

    def discover(self) -> None:
        """Note the modules imported since the last call."""
        for name in sys.modules.keys() - self._seen:
            self._seen.add(name)
            package, path = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
            if package != "ecs_game" and self.owns(path):
                self._packages.add(package)
                with suppress(OSError):
                    self.loaded[path] = path.read_bytes()

    def start_noting_calls(self) -> None:
        """What runs from now on builds the game, so that a later edit to it shows only after a restart."""
        sys.setprofile(self._note_call)

    def stop_noting_calls(self) -> None:
        if sys.getprofile() == self._note_call:
            sys.setprofile(self._outer_profiler)

    def patch(self) -> None:
        """Bring every edit into the live functions, or raise and change nothing."""
        edited = {path: new for path, old in self.loaded.items() if (new := read_bytes(path)) != old}
        plans = [plan_patch(path, self.loaded[path], new, self._builders[str(path)]) for path, new in edited.items()]
        for plan in plans:
            for function, code in plan:
                function.__code__ = code
        self.loaded |= edited

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """Inside, the modules are imported anew. If that fails, the old ones are put back."""
        self.discover()
        modules, loaded, builders = self._forget(), self.loaded, self._builders
        self.loaded, self._builders = {}, defaultdict(set)
        try:
            self.start_noting_calls()
            yield
        except BaseException:
            self.discover()
            self._forget()
            sys.modules.update(modules)  # type: ignore[arg-type]
            self._seen |= modules.keys()
            self.loaded, self._builders = loaded, builders
            raise
        finally:
            self.stop_noting_calls()
        self.discover()

    def _forget(self) -> dict[str, object]:
        for path in self.loaded:
            with suppress(OSError):  # Python would trust it after an edit of the same length in the same second
                Path(cache_from_source(str(path))).unlink()
        importlib.invalidate_caches()
        names = [name for name in sys.modules if name.partition(".")[0] in self._packages]
        self._seen.difference_update(names)
        return {name: sys.modules.pop(name) for name in names}

    def _note_call(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "call":
            self._builders[frame.f_code.co_filename].add(frame.f_code.co_qualname.partition(".<locals>")[0])
