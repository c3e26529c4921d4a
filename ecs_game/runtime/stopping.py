"""Ctrl-C and SIGTERM end a game between ticks, where its state, its recording and its GIF are whole."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, Self

from .game import Game

INTERRUPTED = 128 + signal.SIGINT  # the exit codes that shells give
TERMINATED = 128 + signal.SIGTERM
GRACE_SECONDS = 2.0  # a game that has not stopped by then is taken to hang, and is interrupted where it stands

_USUAL_HANDLERS = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}


class StopSignals:
    """Catches the signals that the program neither handles nor ignores. `code` is the exit code that they call for."""

    def __init__(self) -> None:
        self.code = 0
        self._process = os.getpid()
        self._game: Game | None = None
        self._former: dict[int, Any] = {}
        self._timer: threading.Timer | None = None
        self._overdue = False

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            for number, usual in _USUAL_HANDLERS.items():
                if signal.getsignal(number) == usual:
                    self._former[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> bool:
        self._call_off()
        for number, handler in self._former.items():
            signal.signal(number, handler)
        return kind is KeyboardInterrupt and self.code != 0

    @contextmanager
    def stopping(self, game: Game) -> Iterator[None]:
        """Stop this game on a signal, even one from its set-up. Writing its results afterwards has no time limit."""
        self._game = game
        if self.code:
            game.running = False
        try:
            yield
        except KeyboardInterrupt:
            self.code = self.code or INTERRUPTED
        finally:
            self._call_off()

    def _call_off(self) -> None:
        timer, self._timer = self._timer, None
        if timer is not None:
            timer.cancel()
        self._overdue = False

    def _handle(self, number: int, frame: FrameType | None) -> None:
        if os.getpid() != self._process:  # a forked worker has inherited the handler, and has no game to stop
            signal.signal(number, self._former[number])
            signal.raise_signal(number)
            return
        if self._overdue:
            self._call_off()
            raise KeyboardInterrupt
        self.code = self.code or 128 + number
        if self._game is not None:
            self._game.running = False
        if self._timer is None:  # a repeat is no sign of impatience: `timeout`, for one, sends its signal twice
            self._timer = timer = threading.Timer(GRACE_SECONDS, self._insist, [number])
            timer.daemon = True
            timer.start()

    def _insist(self, number: int) -> None:
        self._overdue = True
        main = threading.main_thread().ident
        if main is not None and hasattr(signal, "pthread_kill"):
            signal.pthread_kill(main, number)  # which also wakes it from a sleep or a read
        else:
            signal.raise_signal(number)
