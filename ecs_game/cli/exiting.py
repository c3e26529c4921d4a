"""How a command's failure reaches the person who typed it."""

import sys
from collections.abc import Callable

from ..errors import UsageError
from ..runtime.output import escape_unprintable_output
from ..runtime.stopping import INTERRUPTED

DIFFERS = 1  # the exit code when two runs that should match do not


def exit_code(program: str, command: Callable[[], int]) -> int:
    """Run a command. Only a bug in code gets a traceback."""
    escape_unprintable_output()
    try:
        return command()
    except UsageError as error:
        print(f"{program}: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
