"""esper has one current context for the whole process, so only one thread at a time may be inside a world.

The store takes the lock when it switches context. Calls within a tick switch nothing, and so never touch it.
"""

from threading import RLock, get_ident
from time import sleep

LONGEST_WAIT_SECONDS = 10.0  # far longer than a tick, so the two threads are probably waiting for each other

CONTEXT_LOCK = RLock()
WAITING_THREADS: set[int] = set()


def wait_for_lock() -> None:
    """Take the lock, which another thread holds."""
    WAITING_THREADS.add(get_ident())
    try:
        if not CONTEXT_LOCK.acquire(timeout=LONGEST_WAIT_SECONDS):
            raise RuntimeError(
                f"Another thread has been inside a World for {LONGEST_WAIT_SECONDS:g} seconds, and only one thread "
                "can be at a time. A system, a scene's setup or a `with world:` block must not wait for a thread "
                "that uses another World. Use that World in the same thread, or in another process."
            )
    finally:
        WAITING_THREADS.discard(get_ident())


def yield_to_waiters() -> None:
    """Python's locks are not fair: a thread that releases one in a loop would take it back before another woke."""
    sleep(0)
