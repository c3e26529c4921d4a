"""Turns the failure of a command into a message and an exit code."""

import sys
from collections.abc import Callable
from types import TracebackType

from ..errors import UsageError
from ..runtime.output import escape_unprintable_output
from ..runtime.stopping import INTERRUPTED

DIFFERS = 1  # the exit code when two runs that should match do not


def exit_code(program: str, command: Callable[[], int]) -> int:
    """Run a command. Only a bug in code gets a traceback."""
    escape_unprintable_output()
    hook = sys.excepthook
    try:
        return command()
    except UsageError as error:
        print(f"{program}: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if sys.excepthook is hook:  # a game that has set its own hook keeps it
            _fold_traceback(error)
        raise


def _fold_traceback(error: Exception) -> None:
    """Change how Python prints this error. It is still raised, for a debugger or a calling program."""
    from ..runtime.tracebacks import format_error

    text, former = format_error(error), sys.excepthook

    def show(kind: type[BaseException], raised: BaseException, traceback: TracebackType | None) -> None:
        if raised is error:
            print(text, end="", file=sys.stderr)
        else:
            former(kind, raised, traceback)

    sys.excepthook = show
