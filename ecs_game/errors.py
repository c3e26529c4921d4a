"""The error types, and the spelling help that their messages share."""

from collections.abc import Iterable


class UsageError(Exception):
    """A mistake in what a person typed or saved. The command line prints it with no traceback."""


class GameFileError(UsageError):
    """A level, image or other game file is missing or wrong. The message names the file and the cause."""


class MissingError(KeyError):
    """Code asked for an entity, component, resource, system or action that is not there."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the sentence in quotes


def did_you_mean(name: str, known: Iterable[str], likeness: float = 0.55) -> str:
    """A sentence with the nearest known spelling, after a space, or nothing if none is near."""
    from difflib import get_close_matches  # imported late: most runs never need it

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(str(name).lower(), by_lower_case, n=1, cutoff=likeness)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones."""
    names = list(known)
    listing = f"Known {kind}s: {', '.join(names)}." if names else f"There are no {kind}s."
    return f"Unknown {kind} {name!r}.{did_you_mean(name, names)} {listing}"


def unwritable(path: object, error: OSError) -> GameFileError:
    """The error for a file that a person asked to have written."""
    return GameFileError(f"{path} cannot be written: {error.strerror}. Choose another place.")
