import pytest

from ecs_game import Input
from ecs_game.app.game import Game


class Driver:
    """Plays a scene with no window."""

    def __init__(self, scene, seed, autoplay):
        self._game = Game(scene, seed, autoplay=autoplay)

    @property
    def world(self):
        return self._game.top.world

    @property
    def scene(self):
        return self._game.top.scene

    @property
    def status(self):
        return self.scene.status(self.world)

    def step(self, ticks=1):
        for _ in range(ticks):
            self._game.tick()

    def press(self, action):
        self.hold(action, ticks=1)

    def hold(self, action, ticks):
        controls = self.world.resource(Input)
        controls.press(action)
        self.step(ticks)
        controls.release(action)

    def point(self, x, y):
        self.world.resource(Input).move_pointer(x, y)

    def click(self, x, y):
        controls = self.world.resource(Input)
        self.point(x, y)
        actions = [action for action, keys in controls._bindings.items() if "mouse_left" in keys]
        for action in actions:
            controls.press(action)
        self.step()
        for action in actions:
            controls.release(action)

    def run_until(self, condition, limit=600):
        for _ in range(limit):
            if condition():
                return
            self.step()
        assert condition(), f"Still false after {limit} ticks. Status: {self.status}"


@pytest.fixture
def play():
    drivers = []

    def play(scene, seed=0, autoplay=False):
        drivers.append(Driver(scene, seed, autoplay))
        return drivers[-1]

    yield play
    for driver in drivers:
        driver._game.close()
