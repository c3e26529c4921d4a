"""A pause screen for any demo."""

from dataclasses import dataclass

from ecs_game import Canvas, Input, PopScene, PushScene, Scene, Stage, World, transient
from ecs_game.components import Label, Position, Renderable
from ecs_game.geometry import Box
from ecs_game.systems import ButtonChosen, add_standard_systems, spawn_menu

from .keycaps import names_of
from .options import GameOptions, Keys, KeysChosen, Options, draw_options_hint, is_clicked
from .theme import MIST, NIGHT, PAPER, SLATE, add_key_caps, hold

OPTIONS_AREA = Box(280, 436, 240, 36)


def pause(world: World, dt: float, options: GameOptions | None = None) -> None:
    """Pause when asked to, or when the window loses the focus. The options screen opens over the pause screen."""
    controls = world.resource(Input)
    wants_options = options is not None and controls.just_pressed("options")
    if controls.just_pressed("pause") or controls.focus_lost or wants_options:
        world.emit(PushScene(Pause(options, options.keys_in(world) if options else None)))
    if options is not None and wants_options:
        world.emit(PushScene(Options(options, options.keys_in(world))))


def resume_or_leave(world: World, dt: float) -> None:
    controls = world.resource(Input)
    chosen = [event.name for event in world.events(ButtonChosen)]
    if "Leave" in chosen or controls.just_pressed("back"):
        world.emit(PopScene())
        world.emit(PopScene())
    elif "Go on" in chosen or controls.just_pressed("resume"):
        world.emit(PopScene(result=world.try_resource(KeysChosen)))


@dataclass
class Pause(Scene):
    """Dims the frozen game. It leads to the game's `options`, and hands the keys that were chosen there back."""

    overlay = True

    options: GameOptions | None = transient()
    keys: Keys | None = transient()

    def setup(self, world: World) -> None:
        world.add_resource(Input({"resume": ("p", "pad_start", "pad_b"), "back": "escape"}))
        add_standard_systems(world)
        world.add_system(resume_or_leave)
        world.spawn(Position(400, 300), Renderable(NIGHT, size=(800, 600), opacity=0.75))
        world.spawn(Position(400, 302), Renderable(NIGHT, size=(320, 276), rounding=16))
        world.spawn(Position(400, 215), Label("Paused", PAPER, size=48))
        spawn_menu(world, (400, 295), ["Go on", "Leave"])
        world.spawn(Position(400, 412), Label("P  go on      Esc  leave", MIST, size=16))
        if self.options is not None:
            self._bind(world)
            world.add_system(self.take_keys, before=resume_or_leave)
            world.add_system(self.open_options)
            world.add_system(self.draw_way_to_options, Stage.DRAW)
        world.add_system(self.draw_border, Stage.DRAW)
        add_key_caps(
            world,
            Box(250, 398, 300, 28),
            NIGHT,
            lambda controls: [(names_of(controls.keys("resume")), "go on"), (["Esc"], "leave")],
        )

    def take_keys(self, world: World, dt: float) -> None:
        for chosen in world.events(KeysChosen):
            world.add_resource(chosen)
            self._bind(world)

    def open_options(self, world: World, dt: float) -> None:
        is_asked = world.resource(Input).just_pressed("options") or is_clicked(world, OPTIONS_AREA)
        if self.options is not None and is_asked and not world.events(PopScene):
            world.emit(PushScene(Options(self.options, self._keys(world))))

    def draw_way_to_options(self, world: World, dt: float) -> None:
        world.resource(Canvas).draw(Renderable(NIGHT, size=(320, 96), rounding=16), (400, 448))
        draw_options_hint(world, OPTIONS_AREA, self._keys(world)["options"])

    def draw_border(self, world: World, dt: float) -> None:
        height = 276 if self.options is None else 332
        world.resource(Canvas).draw(
            Renderable(SLATE, size=(320, height), rounding=16, outline=2), (400, 164 + height / 2)
        )

    def _keys(self, world: World) -> Keys:
        return (world.try_resource(KeysChosen) or self).keys or {}

    def _bind(self, world: World) -> None:
        world.resource(Input).bind("resume", *self._keys(world)["pause"], "pad_b")
        world.resource(Input).bind("options", *self._keys(world)["options"])

    def autoplay(self, world: World) -> None:
        hold(world, resume=world.tick > 60)
