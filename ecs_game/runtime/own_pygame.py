"""For a game that calls pygame itself: what it needs in `setup`, and warnings about calls that cannot work here."""

import dis
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..core.diagnostics import warn
from ..core.internals import synced_schedule_of
from ..core.world import World

_HEARS_NOTHING = (
    "which hears nothing, because the framework's loop has already taken the events. "
    'Ask the Input resource, as in world.resource(Input).just_pressed("left").'
)
_SHOWS_NOTHING = (
    "but the framework shows each frame itself, and paints over the window. "
    "Delete the call, and draw on world.resource(Canvas).surface in a system of Stage.DRAW."
)
_FUTILE_CALLS = {
    ("event", "get"): _HEARS_NOTHING,
    ("event", "poll"): _HEARS_NOTHING,
    ("event", "wait"): _HEARS_NOTHING,
    ("display", "flip"): _SHOWS_NOTHING,
    ("display", "update"): _SHOWS_NOTHING,
}
_WINDOW_CALLS = {
    *("get_caption", "get_surface", "get_window_size", "get_wm_info", "iconify"),
    *("set_caption", "set_grab", "set_icon", "toggle_fullscreen"),
}
_WINDOW_OWNERS = {"pygame", "pg", "display", *_WINDOW_CALLS}  # a module that has none of these names is not read
_NO_SCREEN = {"SDL_VIDEODRIVER": "dummy", "SDL_NO_SIGNAL_HANDLERS": "1"}  # or SDL would turn SIGTERM into an event

_borrowers: set[object] = set()  # the games that share the stand-in video mode


@contextmanager
def pygame_ready() -> Iterator[None]:
    """Start pygame's fonts and, where no window is open, give it the video mode that `convert_alpha` asks for."""
    if "pygame" not in sys.modules:  # then a run with no window never loads it
        yield
        return
    from ..graphics.backend import environment, pygame

    pygame.font.init()
    borrower = object()
    if _borrowers or not pygame.display.get_init():
        _borrowers.add(borrower)
        with environment(_NO_SCREEN):
            pygame.display.init()
    if pygame.display.get_surface() is None:
        pygame.display.set_mode((1, 1), pygame.HIDDEN)
    try:
        yield
    finally:
        if _borrowers == {borrower}:
            end_stand_in()
        _borrowers.discard(borrower)


def end_stand_in() -> None:
    """Make way for a real video driver."""
    if _borrowers and "pygame" in sys.modules:  # it is gone if a game is only closed as Python exits
        _borrowers.clear()
        sys.modules["pygame"].display.quit()


def uses_pygames_window() -> bool:
    """Whether the game's own code names a call that acts on pygame's window. The GPU draws in another one."""
    from .tracebacks import is_library

    for name, module in list(sys.modules.items()):
        names = vars(module) if isinstance(module, ModuleType) else {}
        if name.partition(".")[0] in ("ecs_game", "pygame") or not _WINDOW_OWNERS.intersection(names):
            continue
        if not is_library(names.get("__file__") or "<none>"):
            with suppress(AttributeError, ImportError, OSError, SyntaxError):
                if _names_any(names["__loader__"].get_code(getattr(names["__spec__"], "name", name)), _WINDOW_CALLS):
                    return True
    return False


def _names_any(code: CodeType, wanted: set[str]) -> bool:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return not wanted.isdisjoint(code.co_names) or any(_names_any(each, wanted) for each in inner)


def explain_setup_error(error: Exception) -> None:
    """Add the way out to pygame's complaint that it has not been started."""
    if type(error).__module__ != "pygame":
        return
    if "mixer" in str(error):
        error.add_note('The framework starts the mixer, after setup. To play a sound, emit PlaySound("file.wav").')
    elif any(words in str(error) for words in ("initialized", "video mode", "convert format")):
        error.add_note("Import pygame at the top of the file: the framework then starts it before setup.")


def check_pygame_calls(world: World) -> None:
    """Read the code of the game's systems, and of the functions that they name. Nothing is run or patched."""
    if "pygame" not in sys.modules:
        return
    pygame = sys.modules["pygame"]
    seen: set[FunctionType] = set()
    for entry in synced_schedule_of(world).entries:
        for value in _named_by(entry.system, seen):
            for (module, name), trouble in _FUTILE_CALLS.items():
                if value is getattr(getattr(pygame, module), name):
                    warn(world, trouble, f"System {entry.name} calls pygame.{module}.{name}(), {trouble}")


def _named_by(system: Any, seen: set[FunctionType]) -> Iterator[object]:
    """The globals and module attributes that a function, or an object's methods, may reach."""
    if inspect.ismethod(system):
        system = system.__func__
    if not isinstance(system, FunctionType):
        for method in [each for kind in type(system).__mro__ for each in vars(kind).values()]:
            if isinstance(method, FunctionType):
                yield from _named_by(method, seen)
    elif system not in seen and str(system.__module__).partition(".")[0] not in ("ecs_game", "esper"):
        seen.add(system)
        for value in _globals_in(system.__code__, system.__globals__):
            yield value
            if isinstance(value, FunctionType) and _is_own(value):
                yield from _named_by(value, seen)


def _is_own(function: FunctionType) -> bool:
    from .tracebacks import is_library

    return not is_library(function.__code__.co_filename)


def _globals_in(code: CodeType, names: dict[str, Any]) -> Iterator[object]:
    value: object = None
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            value = names.get(instruction.argval)
        elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            value = vars(value).get(instruction.argval)
        else:
            value = None
        if value is not None:
            yield value
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # a comprehension or an inner function
            yield from _globals_in(constant, names)
