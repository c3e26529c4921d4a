"""pygame, or pygame-ce, imported without its banner. Every module that needs it takes it from here."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", message="pkg_resources is deprecated")
    import pygame

IS_CE = bool(getattr(pygame, "IS_CE", False))
FLAVOUR = f"{'pygame-ce' if IS_CE else 'pygame'} {pygame.version.ver}"

__all__ = ["FLAVOUR", "IS_CE", "environment", "pygame"]


@contextmanager
def environment(variables: dict[str, str]) -> Iterator[None]:
    """pygame can give SDL a hint only through the environment. Programs that the game starts must not inherit it."""
    former = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in former.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
