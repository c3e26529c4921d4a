"""Gamepads, through SDL's controller mappings, which give the buttons of every make the same names.

SDL names the A, B, X and Y of a Nintendo pad by their labels. We leave that so: a game's "Press A" is then true.
"""

from contextlib import suppress
from itertools import count

from ...graphics.backend import pygame
from ...input.events import InputEvent
from ...input.keys import PAD_AXES, PAD_BUTTONS
from ..game import Game
from ..tool import Tool

# isort: split
from pygame._sdl2 import controller  # after the backend, which keeps pygame's banner from being printed

_FULL_TRAVEL = 32767
_NOISE = 0.05  # of the travel. A stick at rest trembles below it, which would fill a replay.

_BUTTON_NAMES = {getattr(pygame, constant): name for name, constant in PAD_BUTTONS.items()}
_HALF_AXES = [(name, getattr(pygame, constant), sign) for name, (constant, sign) in PAD_AXES.items()]


class Gamepads(Tool):
    """Feeds the game each pad under its number. A new pad gets the lowest number that is free."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._opened: dict[int, controller.Controller] = {}  # by instance id. A pad sends events only while open.
        self._numbers: dict[int, int] = {}
        self._travels: dict[int, dict[str, float]] = {}
        with suppress(RuntimeError):  # where SDL cannot look for pads, there are none
            controller.init()  # it announces the pads that are plugged in already, as it does later ones

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._unplug(event.instance_id)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            for name, axis, sign in _HALF_AXES:
                if axis == event.axis:
                    travel = round(sign * event.value / _FULL_TRAVEL, 2)
                    self._move(event.instance_id, name, travel if travel >= _NOISE else 0.0)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and event.button in _BUTTON_NAMES:
            self._move(event.instance_id, _BUTTON_NAMES[event.button], float(event.type == pygame.CONTROLLERBUTTONDOWN))
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._travels.clear()  # the loop lets go of every key
        return False

    def close(self) -> None:
        while self._opened:
            self._opened.popitem()[1].quit()
        controller.quit()
        pygame.joystick.quit()

    def _plug(self, index: int) -> None:
        with suppress(RuntimeError):  # it is gone again. The two pygames raise different subclasses.
            pad = pygame.joystick.Joystick(index).get_instance_id()
            if pad not in self._opened:
                self._opened[pad] = controller.Controller(index)
                self._number(pad)

    def _unplug(self, pad: int) -> None:
        for name in list(self._travels.get(pad, ())):
            self._move(pad, name, 0.0)
        self._travels.pop(pad, None)
        if pad in self._numbers:
            self.game.feed(InputEvent("leave", player=self._numbers.pop(pad)))
        if pad in self._opened:
            self._opened.pop(pad).quit()

    def _move(self, pad: int, name: str, travel: float) -> None:
        travels = self._travels.setdefault(pad, {})
        if travel != travels.get(name, 0.0):
            travels[name] = travel
            self.game.feed(InputEvent("key", name, travel, player=self._number(pad)))

    def _number(self, pad: int) -> int:
        if pad not in self._numbers:
            self._numbers[pad] = next(number for number in count(1) if number not in self._numbers.values())
        return self._numbers[pad]
