"""pygame, or pygame-ce, imported without its banner. Every module that needs it takes it from here."""

import os
import warnings

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", message="pkg_resources is deprecated")
    import pygame

IS_CE = bool(getattr(pygame, "IS_CE", False))
FLAVOUR = f"{'pygame-ce' if IS_CE else 'pygame'} {pygame.version.ver}"

__all__ = ["FLAVOUR", "IS_CE", "pygame"]
