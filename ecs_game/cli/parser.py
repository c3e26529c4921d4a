"""An argument parser that raises `UsageError`, and suggests the nearest spelling."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from ..errors import UsageError, did_you_mean, unknown

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction["Parser"]
else:
    Commands = Any


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # a flag added later would break an abbreviation

    def parse_known_args(self, args: Sequence[str] | None = None, namespace: Any = None) -> Any:  # type: ignore[override]
        parsed, extras = super().parse_known_args(args, namespace)
        if extras:
            hint = did_you_mean(extras[0].partition("=")[0], self._option_string_actions)
            self.error(f"Unknown argument {extras[0]!r}.{hint}")
        return parsed, extras

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message.rstrip('.')}{'' if message.endswith('?') else '.'} See `{self.prog} --help`.")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            remedy = "" if did_you_mean(value, action.choices) else f" To start a game: `{self.prog} run {value}`."
            self.error(unknown("command", value, action.choices) + remedy)


def file_ending(suffix: str) -> Callable[[str], Path]:
    """The type of an argument that names a file to write."""

    def path(text: str) -> Path:
        if not text.lower().endswith(suffix):
            raise argparse.ArgumentTypeError(f"{text!r} must end in {suffix}")
        return Path(text)

    return path


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


class DefaultSeed(int):
    """A 0 that can be told from `--seed 0`."""


NO_SEED = DefaultSeed(0)


def add_scene_flags(parser: Parser) -> None:
    """The flags that say how a scene starts."""
    add = parser.add_argument
    add("--seed", type=whole_number, default=NO_SEED, metavar="N", help="start world.random from this (default 0)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="set an option of the scene")
