"""Turns pygame's events into ours. State is built from events alone, so a posted one acts like a real one."""

from collections.abc import Callable

from ...graphics.backend import pygame
from ...input.keys import MOUSE
from ...input.state import InputEvent
from .keyboard import Keyboard


def translate(
    event: pygame.event.Event, keyboard: Keyboard, to_picture: Callable[[float, float], tuple[float, float]]
) -> list[InputEvent]:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP) and (name := keyboard.name(event)):
        return [InputEvent("key", name, float(event.type == pygame.KEYDOWN))]
    if event.type == pygame.MOUSEMOTION:
        return [InputEvent("pointer", "", *to_picture(*event.pos))]
    if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button in MOUSE:
        button = InputEvent("key", MOUSE[event.button], float(event.type == pygame.MOUSEBUTTONDOWN))
        return [InputEvent("rest", "", *to_picture(*event.pos)), button]
    return []
