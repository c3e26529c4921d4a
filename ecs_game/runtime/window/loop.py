"""The loop that plays a game in a window: events, fixed ticks, one frame."""

import math
import time

from ...graphics.backend import pygame
from ...input.events import InputEvent
from ..game import Game
from .clock import TickClock
from .devices import Devices
from .display import Display

MOST_FRAMES_A_SECOND = 120
MOST_WITH_VSYNC = 240  # the monitor sets the pace. This is for a driver that ignores vsync, or a window that is hidden.
_SHORTEST_FRAME = 0.001  # seconds; the first frame follows no other, and must not count
_SMOOTHING = 0.05  # the weight of the latest measurement in the figures that a scene can show


class Loop:
    """Plays until the game ends, the window is closed or `limit` ticks have run."""

    def __init__(self, game: Game, display: Display, limit: float = math.inf) -> None:
        self.game = game
        self.display = display
        self.limit = limit
        game.shows_fades = True
        self.clock = TickClock()
        self._devices = Devices(game, display.to_picture)
        self._pointer: tuple[float, float] | None = None
        self._frame_seconds = 0.0
        self._tick_seconds = 0.0

    @property
    def running(self) -> bool:
        return self.game.running and self.game.ticks < self.limit

    def run(self) -> None:
        previous = time.perf_counter()  # pygame's own clock counts whole milliseconds, and so runs fast
        while self.running:
            started = time.perf_counter()
            self.frame(started - previous)
            previous = started
            most = MOST_FRAMES_A_SECOND if self.display.output.device is None else MOST_WITH_VSYNC
            time.sleep(max(started + 1 / most - time.perf_counter(), 0))

    def frame(self, seconds: float) -> None:
        """One frame, `seconds` after the one before."""
        for event in pygame.event.get():
            self._handle(event)
        if bool(self.game.screen.fullscreen) != self.display.fullscreen:
            self.display.toggle_fullscreen()
        self._devices.end_events()
        self._find_pointer()
        if seconds >= _SHORTEST_FRAME:
            self._frame_seconds = _smoothed(self._frame_seconds, seconds)
        for tool in self.game.tools:
            seconds = tool.before_frame(seconds)
        try:
            self._play(seconds)
        except Exception as error:
            if not any(tool.survive(error) for tool in self.game.tools):
                raise
        self.display.show(self.game.canvas, self.game.window, self.game.tools)

    def _play(self, seconds: float) -> None:
        for _ in range(0 if self.game.waiting else self.clock.advance(seconds, self.game.top.world.tick_rate)):
            if self.running and not self.game.waiting:
                started = time.perf_counter()
                self.game.tick()
                self._tick_seconds = _smoothed(self._tick_seconds, time.perf_counter() - started)
        self.game.canvas.tick_seconds = self._tick_seconds
        self.game.canvas.frame_rate = 1 / self._frame_seconds if self._frame_seconds else 0.0
        self.game.draw(self.clock.blend, seconds, self.display.device_for)

    def _handle(self, event: pygame.event.Event) -> None:
        if any(tool.handle(event) for tool in self.game.tools):
            return
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):  # SDL sends QUIT only as its last window closes
            self.game.running = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.game.screen.fullscreen = not self.display.fullscreen
        self.display.handle(event)
        self._devices.handle(event)

    def _find_pointer(self) -> None:
        """No event says where a still pointer is when the window opens under it, or the picture is scaled anew."""
        pointer = self.display.pointer()
        if pointer is not None and pointer != self._pointer:
            self._pointer = pointer
            self.game.feed(InputEvent("rest", "", *pointer))


def _smoothed(average: float, latest: float) -> float:
    return average + (latest - average) * _SMOOTHING if average else latest
