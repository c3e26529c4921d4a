"""A traceback that leads with the game's own line, and folds the framework's frames."""

import itertools
import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from traceback import StackSummary, TracebackException, walk_tb
from typing import Any

from ..errors import did_you_mean

SHOW_ALL = "ECS_GAME_FULL_TRACEBACK"
_FOLDED_PACKAGES = ("ecs_game", "esper", "importlib", "_frozen_importlib", "_frozen_importlib_external", "contextlib")


class FoldedStack(StackSummary):
    """Shows each run of frames in `folded` files as one line."""

    folded: set[str]

    def format(self, **options: Any) -> list[str]:
        lines = []
        for is_folded, run in itertools.groupby(self, lambda frame: frame.filename in self.folded):
            frames = StackSummary(run)
            count = f"{len(frames)} frame{'s' * (len(frames) > 1)}"
            lines += [f"  ... {count} of the framework\n"] if is_folded else frames.format(**options)
        return lines


def format_error(error: BaseException) -> str:
    """As Python would print it, under a line that says where the game's own code failed."""
    report = TracebackException.from_exception(error)
    chain = list(_chain(error, report))
    # By module and not by folder, because compiled code and a built game have file names that lead nowhere.
    folded = {
        frame.f_code.co_filename
        for link, _ in chain
        for frame, _ in walk_tb(link.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] in _FOLDED_PACKAGES
    }
    lead = _own_line(error, report, folded)
    if os.environ.get(SHOW_ALL, "0") not in ("", "0"):
        return "".join([lead, *report.format(), _suggestion(error)])
    for _, part in chain:
        part.stack = FoldedStack(part.stack)
        part.stack.folded = folded
    return "".join([lead, *report.format(), _suggestion(error), f"Set {SHOW_ALL}=1 to see every frame.\n"])


def is_library(file: str) -> bool:
    """Whether the code is Python's own, an installed package's, or generated."""
    path = Path(file)
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or file.startswith("<") or path.is_relative_to(sysconfig.get_path("stdlib"))


def _chain(error: BaseException, report: TracebackException) -> Iterator[tuple[BaseException, TracebackException]]:
    yield error, report
    links = [(error.__cause__, report.__cause__), (error.__context__, report.__context__)]
    links += zip(getattr(error, "exceptions", ()), report.exceptions, strict=False) if report.exceptions else []
    for link, part in links:
        if link is not None and part is not None:
            yield from _chain(link, part)


def _own_line(error: BaseException, report: TracebackException, folded: set[str]) -> str:
    places = [(frame.filename, frame.lineno, frame.line) for frame in report.stack]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno, error.text))
    for file, number, code in reversed(places):
        if file not in folded and not is_library(file):
            return f"{Path(file).name}, line {number}: {(code or '').strip()}\n\n"
    return ""


def _suggestion(error: BaseException) -> str:
    """Python 3.11 suggests a spelling only when it prints the traceback itself."""
    if sys.version_info >= (3, 12) or not isinstance(error, NameError | AttributeError) or not error.name:
        return ""
    if isinstance(error, AttributeError):
        known = dir(error.obj)
    else:
        frame = list(walk_tb(error.__traceback__))[-1][0]
        known = [*frame.f_locals, *frame.f_globals]
    hint = did_you_mean(error.name, [name for name in known if name != error.name and not name.startswith("_")])
    return f"{hint.strip()}\n" if hint else ""
