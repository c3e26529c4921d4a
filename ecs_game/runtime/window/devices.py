"""Turns pygame's events into ours. State is built from events alone, so a posted one acts like a real one."""

import os
from collections.abc import Callable

from ...graphics.backend import pygame
from ...input.events import InputEvent
from ...input.internals import wants_text
from ...input.keys import MOUSE
from ...input.state import Input
from ..game import Game
from .keyboard import Keyboard

_MOST_LATE_FRAMES = 6  # for which a key waits for an input method to finish its text


class Devices:
    """The keyboard, the mouse and the focus of a window."""

    def __init__(self, game: Game, to_picture: Callable[[float, float], tuple[float, float]]) -> None:
        self._game = game
        self._to_picture = to_picture
        self._keyboard = Keyboard()
        self._takes_text: bool | None = None  # None if SDL must be told again
        self._shows_pointer = True  # SDL is told only of changes, so a game may also call pygame.mouse.set_visible
        self._is_focused = True
        self._has_pointer_just_entered = False
        self._is_composing = False
        self._late_keys: list[InputEvent] = []
        self._late_frames = 0

    def handle(self, event: pygame.event.Event) -> None:
        feed = self._game.feed
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and (name := self._keyboard.name(event)):
            key = InputEvent("key", name, float(event.type == pygame.KEYDOWN))
            # An input method that finishes its text at Enter passes the key on first, and the text after it.
            (self._late_keys.append if self._is_composing or self._late_keys else feed)(key)
        elif event.type == pygame.TEXTINPUT:
            self._compose("")
            feed(InputEvent("text", event.text))
        elif event.type == pygame.TEXTEDITING:
            self._compose(event.text)
        elif event.type == pygame.WINDOWENTER:  # a motion follows, even if the window has come to a still pointer
            self._has_pointer_just_entered = True
        elif event.type == pygame.MOUSEMOTION:
            feed(InputEvent("rest" if self._has_pointer_just_entered else "pointer", "", *self._to_picture(*event.pos)))
            self._has_pointer_just_entered = False
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button in MOUSE:
            feed(InputEvent("rest", "", *self._to_picture(*event.pos)))
            feed(InputEvent("key", MOUSE[event.button], float(event.type == pygame.MOUSEBUTTONDOWN)))
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._takes_text = None  # on Windows, SDL attaches and detaches an input method only in a focused window
            self._is_focused = True
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._feed_late_keys()
            self._game.release_keys()
            self._is_focused = False

    def end_events(self) -> None:
        """Call it after a frame's events. It sets the devices as the top scene wants them."""
        self._has_pointer_just_entered = False
        self._late_frames += bool(self._late_keys)
        if not self._is_composing or self._late_frames > _MOST_LATE_FRAMES:
            self._feed_late_keys()
        self._game.set_focus(self._is_focused)  # only now: on Wayland, F11 takes the focus and gives it back at once
        controls = self._game.top.world.resource(Input)
        takes_text = wants_text(controls) and not self._game.replaying
        if takes_text != self._takes_text:  # while it is on, an input method takes keys to compose text
            self._takes_text = takes_text
            if takes_text:
                os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows shows no list of candidates
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()
                self._compose("")
        is_visible = controls.pointer_visible or any(tool.needs_pointer for tool in self._game.tools)
        if is_visible != self._shows_pointer:
            self._shows_pointer = is_visible
            pygame.mouse.set_visible(is_visible)

    def _compose(self, text: str) -> None:
        if text or self._is_composing:
            self._is_composing = bool(text)
            self._game.feed(InputEvent("composing", text))

    def _feed_late_keys(self) -> None:
        for key in self._late_keys:
            self._game.feed(key)
        self._late_keys.clear()
        self._late_frames = 0
