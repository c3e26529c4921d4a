"""A running game: the stack of scenes, each with its world. It needs no window."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from ..audio.soundtrack import Soundtrack
from ..core.after_setup import finish_setup
from ..core.audit import Audit
from ..core.diagnostics import log_of, warn
from ..core.internals import carrying, resources_of, set_screen_size
from ..core.world import World
from ..errors import MissingError
from ..files.game import GameFiles
from ..files.player import PlayerFiles
from ..graphics.canvas import Canvas
from ..input.events import InputEvent
from ..input.router import Router
from ..input.state import Input
from .fade import Fade
from .frames import Frames, remember_places
from .own_pygame import check_pygame_calls, explain_setup_error, pygame_ready
from .scene import PopScene, PushScene, Quit, ReplaceScene, Scene, require_scene
from .scene_origin import folder_of, name_of_scene
from .screen import Screen
from .seats import load_if_asked, take_seat
from .tool import Tool
from .window_options import Window

if TYPE_CHECKING:
    from ..graphics.gpu.device import Device


@dataclass
class RunningScene:
    """One scene on the stack."""

    scene: Scene
    world: World
    window: Window
    audit: Audit


class Game:
    """Only the top scene runs and hears input. Scenes change between ticks: pops, then replacements, then pushes."""

    def __init__(
        self,
        scene: Scene,
        seed: int = 0,
        *,
        autoplay: bool = False,
        tools: Sequence[Tool] = (),
        saves: PlayerFiles | None = None,
        fullscreen: bool = False,
    ) -> None:
        require_scene(scene)
        self.seed = seed
        self.autoplay = autoplay
        self.tools = list(tools)
        self.files = GameFiles(folder_of(scene), player=saves or PlayerFiles())
        self.soundtrack = Soundtrack()
        self.ticks = 0
        self.running = True
        self.recording = False  # or replaying: nothing but input may then change the state
        self.replaying = False  # all input then comes from the replay, even what a new top scene is told
        self.shows_fades = False  # only a window does
        self.stack: list[RunningScene] = []
        self._scenes_started = 0
        self._printed_warnings: set[str] = set()
        self._router = Router()
        self._is_focused = True
        self._fade = Fade()
        self.frames = Frames()
        self.screen = Screen(fullscreen or (scene.window or Window()).fullscreen)
        with ExitStack() as closers, self.files.in_use():
            closers.enter_context(pygame_ready())
            closers.callback(self._close_worlds)
            for tool in self.tools:
                tool.open(self)
                closers.callback(tool.close)
            self.stack.append(self._start(scene))
            self._follow_sounds(0.0)
            self._closers = closers.pop_all()

    @property
    def top(self) -> RunningScene:
        return self.stack[-1]

    @property
    def shown(self) -> list[RunningScene]:
        """The highest scene that is no overlay, and the overlays on it."""
        base = max((number for number, layer in enumerate(self.stack) if not layer.scene.overlay), default=0)
        return self.stack[base:]

    @property
    def window(self) -> Window:
        """That of the scene being drawn, which during a fade may be the former one."""
        return (self._fade.leaving or self.stack)[-1].window

    @property
    def canvas(self) -> Canvas:
        return self.frames.canvas_for(self.window)

    @property
    def paused(self) -> bool:
        """Whether the game waits for the focus. One tick first sees the loss, so that it can open a pause screen."""
        if self._is_focused or self.replaying or not self.top.window.pause_when_unfocused:
            return False
        return not self.top.world.resource(Input).focus_lost

    @property
    def waiting(self) -> bool:
        """Whether no tick should run now."""
        return self.paused or bool(self._fade.leaving)

    def feed(self, event: InputEvent) -> None:
        """Hand the top scene a change of input, for its next tick. A repeated press waits for a tick of its own."""
        if not self.replaying:
            self._router.backlog.add(event)
            self._deliver_input()

    def release_keys(self) -> None:
        """Let go of everything, as when the window loses the focus and no key-up will come."""
        for event in self._router.releases():
            self.feed(event)

    def set_focus(self, is_focused: bool) -> None:
        if self._is_focused and not is_focused:
            self.release_keys()
            self.feed(InputEvent("focus_lost"))
        self._is_focused = is_focused

    def catch_up(self, players: Iterable[int]) -> None:
        """Tell the top scene what happened to the keys and the pointer while it did not run, and who plays."""
        if not self.replaying:
            self._router.catch_up(self.top.world.resource(Input), players)

    def tick(self) -> None:
        layer = self.top
        self._deliver_input()
        self.soundtrack.lend_volumes(layer.world)
        with self.files.in_use():
            if self.autoplay:
                with layer.world:
                    layer.scene.autoplay(layer.world)
            for tool in self.tools:
                tool.before_tick()
            remember_places(layer.world)
            layer.world.step()
            self.ticks += 1
            layer.audit.after_tick()
            self.soundtrack.note_volumes(layer.world)
            self.soundtrack.note_effects(layer.world)
            self._change_scenes(layer.world)
            self._follow_sounds(1 / layer.world.tick_rate)
            for tool in self.tools:
                tool.after_tick()

    def draw(
        self, blend: float = 1.0, seconds: float = 0.0, device_for: "Callable[[Window], Device | None] | None" = None
    ) -> Canvas:
        """Draw a frame, `blend` of the way through the latest tick and `seconds` after the frame before.

        `device_for` gives the GPU to draw on. Without one, the frame is drawn in software.
        """
        with self.files.in_use():
            fade = self._fade
            fade.advance(seconds)
            device = None if device_for is None else device_for(self.window)
            canvas = self.frames.draw(
                fade.leaving or self.shown, 1.0 if fade.leaving else blend, seconds, fade.brightness, device
            )
            for tool in self.tools:
                tool.after_draw(canvas)
        return canvas

    def report(self) -> dict[str, Any]:
        """The figures of the scene being played, under any overlay."""
        layer = self.shown[0]
        with self.files.in_use(), layer.world:
            return {
                "scene": name_of_scene(type(layer.scene)),
                "ticks": self.ticks,
                "entities": len(layer.world.entities()),
                "state_hash": _hash_if_possible(layer.world),
                "status": layer.scene.status(layer.world),
            }

    def restart(self, scene: Scene) -> None:
        """Begin again with this scene alone, and the first seed. If its setup raises, the stack stays as it is."""
        self._scenes_started = 0
        self.soundtrack.forget_files()
        with self.files.in_use():
            layer = self._start(scene)
        players = self.top.world.resource(Input).players
        self._close_worlds()
        self.stack = [layer]
        self.frames.forget_files()
        self.catch_up(players)

    def close(self) -> None:
        self._closers.close()

    def _deliver_input(self) -> None:
        if self._router.backlog:
            self._router.deliver(self.top.world.resource(Input))

    def _follow_sounds(self, seconds: float) -> None:
        self.soundtrack.follow([layer.world for layer in self.stack], seconds)

    def _close_worlds(self) -> None:
        self._fade.let_go()
        for layer in self.stack:
            layer.world.close()

    def _start(self, scene: Scene, carried: Sequence[object] = ()) -> RunningScene:
        number = self._scenes_started
        self._scenes_started += 1
        world = World(Random(f"{self.seed}/{number}").getrandbits(32) if number else self.seed, scene.tick_rate)
        log_of(world).printed = self._printed_warnings
        set_screen_size(world, self._window_of(scene).size)
        world.add_resource(Input())
        world.add_resource(self.screen)
        take_seat(world, scene, self)
        self.soundtrack.lend_volumes(world)
        for tool in self.tools:
            tool.before_setup(scene)
        with world, carrying(world, carried, resources_of(self.top.world) if number else ()):
            try:
                scene.setup(world)
            except Exception as error:
                explain_setup_error(error)
                raise
        finish_setup(world)
        check_pygame_calls(world)
        load_if_asked(world, scene, self)
        self.soundtrack.note_volumes(world)
        layer = RunningScene(scene, world, self._window_of(scene), Audit(world))
        for tool in self.tools:
            tool.scene_started(layer)
        return layer

    def _window_of(self, scene: Scene) -> Window:
        return scene.window or (self.top.window if self.stack else Window())

    def _change_scenes(self, world: World) -> None:
        pops, replacements, pushes = world.events(PopScene), world.events(ReplaceScene), world.events(PushScene)
        if world.events(Quit) or (len(pops) >= len(self.stack) and not (replacements or pushes)):
            self.running = False  # the stack stays, for the last picture and the report
            return
        if not (pops or replacements or pushes):
            return
        starts: list[ReplaceScene | PushScene] = [*replacements[-1:], *pushes]
        arrivals = [self._start(change.scene, self._carried_by(change)) for change in starts]
        shown, players = self.shown, world.resource(Input).players
        uncovered = max(len(self.stack) - len(pops) - 1, 0)
        kept = max(len(self.stack) - len(pops) - bool(replacements), 0)
        ended = [layer.world for layer in reversed(self.stack[kept:])]
        self.stack[kept:] = arrivals
        for pop in pops:
            if pop.result is not None:
                self.stack[uncovered].world.emit(pop.result)
        self._begin_fade(max([pop.fade for pop in pops] + [change.fade for change in starts]), shown, ended)
        remember_places(self.top.world)  # or a scene that thaws would be drawn part-way through its last tick again
        self.catch_up(players)

    def _carried_by(self, change: ReplaceScene | PushScene) -> list[object]:
        resources: list[object] = [self.top.world.try_resource(kind) for kind in change.carry]
        for kind, resource in zip(change.carry, resources, strict=True):
            if resource is None:
                raise MissingError(
                    f"{type(change).__name__} carries {kind.__name__}, but {type(self.top.scene).__name__} has no such "
                    f"resource. Add one with world.add_resource({kind.__name__}(...)), or leave it out of carry."
                )
        return resources

    def _begin_fade(self, seconds: float, shown: list[RunningScene], ended: list[World]) -> None:
        self._fade.let_go()
        if seconds and self.shows_fades:
            self._fade = Fade(seconds, shown, ended, self._fade.brightness)
        else:
            for world in ended:
                world.close()


def _hash_if_possible(world: World) -> str | None:
    """A game that keeps a `Surface` in a component runs well, so the report on it must not fail."""
    try:
        return world.state_hash()
    except TypeError as error:
        warn(world, "no state hash", f"The report has no state_hash. {error}")
        return None
