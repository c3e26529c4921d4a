"""An options screen for any demo: volumes, fullscreen and keys, kept between runs."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ecs_game import (
    Canvas,
    GameFileError,
    Input,
    PlaySound,
    PopScene,
    Saves,
    Scene,
    Screen,
    Stage,
    Volumes,
    World,
    transient,
)
from ecs_game.components import Button, Label, Position, Renderable, Slider, Toggle
from ecs_game.geometry import Box
from ecs_game.systems import ButtonChosen, ValueChanged, add_standard_systems, press_buttons, spawn_menu

from .keycaps import draw_hints, draw_keys, is_on_keyboard, is_on_pad, name_of, names_of
from .theme import NIGHT, ORANGE, PANEL, PAPER, RULE, YELLOW

Keys = dict[str, list[str]]

SLOT = "options"
OPTIONS_KEYS = ("o", "right_shoulder")
RESERVED = ("escape", "pad_back", "f3", "f11")  # and the mouse
ROW, RIGHT_END = (480, 36), 626


@dataclass
class Settings:
    """The file. What it lacks is left as it is."""

    volumes: dict[str, float] = field(default_factory=dict)
    fullscreen: bool = False
    keys: Keys = field(default_factory=dict)


@dataclass(frozen=True)
class GameOptions:
    """What one game lets the player set, and where that is kept."""

    saves: Saves
    actions: tuple[str, ...]
    """Those whose keys can be changed."""
    default_keys: Mapping[str, tuple[str, ...]]
    """What the game gives to `Input`."""
    sample: Path
    """Is played to try the effects' volume."""
    volumes: tuple[str, ...] = ("effects",)

    def load(self, world: World) -> None:
        """Apply the saved settings. A file that cannot be read is reported by the options screen."""
        try:
            settings = self.saves.read(world, SLOT, Settings())
        except GameFileError:
            return
        for name in settings.volumes.keys() & self.volumes:
            setattr(world.resource(Volumes), name, settings.volumes[name])
        world.resource(Screen).fullscreen |= settings.fullscreen  # so that --fullscreen wins
        world.resource(Input).load_bindings(settings.keys)

    def save(self, world: World, keys: Keys) -> None:
        volumes = {name: getattr(world.resource(Volumes), name) for name in self.volumes}
        self.saves.read(world, SLOT, Settings())  # which raises, rather than lose a file that might be mended
        self.saves.write(world, SLOT, Settings(volumes, world.resource(Screen).fullscreen, keys))

    def keys_in(self, world: World) -> Keys:
        return {action: list(world.resource(Input).keys(action)) for action in self.actions}

    def keep_for_restart(self, world: World) -> None:
        """Call it before the scene starts again, or `load` would undo what F11 did."""
        with suppress(GameFileError):
            if self.saves.exists(world, SLOT):
                self.save(world, self.keys_in(world))


@dataclass(frozen=True)
class KeysChosen:
    """The result of the options screen."""

    keys: Keys


@dataclass
class Choices:
    keys: Keys
    waiting: str | None = None
    """The action that gets the next key."""
    problem: str = transient("")  # its words depend on the computer


def take_keys(world: World, dt: float) -> None:
    """For the game under the options screen."""
    for chosen in world.events(KeysChosen):
        world.resource(Input).load_bindings(chosen.keys)


def rebind(keys: Keys, action: str, key: str) -> None:
    """The key replaces the action's others on the same device. An action that loses its last one there gets those."""
    is_alike = is_on_pad if is_on_pad(key) else is_on_keyboard
    former = [other for other in keys[action] if is_alike(other) and other != key]
    keys[action] = [key, *(other for other in keys[action] if not is_alike(other))]
    for other, bound in keys.items():
        if other != action and key in bound:
            bound.remove(key)
            if not any(map(is_alike, bound)):
                bound += former


def is_clicked(world: World, area: Box) -> bool:
    return world.resource(Input).just_pressed("click") and _is_under_pointer(world, area)


def draw_options_hint(world: World, area: Box, keys: Iterable[str]) -> None:
    """It can be clicked. It is no `Button`, since replays of version 0.1.0 check each entity of these screens."""
    canvas, color = world.resource(Canvas), RULE if _is_under_pointer(world, area) else PANEL
    canvas.draw(Renderable(color, size=(area.width, area.height), rounding=9, hud=True), area.center)
    draw_hints(canvas, [(names_of(keys, pad=True), "options")], *area.center)


def _is_under_pointer(world: World, area: Box) -> bool:
    x, y = world.resource(Input).pointer
    return area.left <= x < area.right and area.top <= y < area.bottom


@dataclass
class Options(Scene):
    """Each change is saved at once."""

    overlay = True

    game: GameOptions = transient()
    keys: Keys = field(default_factory=dict)

    def setup(self, world: World) -> None:
        world.add_resource(Input({"back": ("escape", "pad_back", "pad_b")}))
        world.add_resource(Choices({action: list(keys) for action, keys in self.keys.items()}))
        add_standard_systems(world)
        for system in (self.set_volumes, self.choose):
            world.add_system(system)
        world.add_system(self.draw_values, Stage.DRAW)
        world.spawn(Position(400, 300), Renderable(NIGHT, size=(800, 600)))
        world.spawn(Position(400, 44), Label("Options", PAPER, size=36))
        sliders = [(name.title(), Slider(getattr(world.resource(Volumes), name))) for name in self.game.volumes]
        rows = spawn_menu(world, (400, 104), [*sliders, "Fullscreen", *map(str.title, self.keys)], size=ROW, gap=4)
        for row in rows:
            label = world.get(row, Label)
            label.width, label.align, label.anchor = 2 * (RIGHT_END - 400), "left", (0.5, 0.5)
        ends = spawn_menu(world, (400, 114 + 40 * len(rows)), ["Done", "Reset keys"], columns=2, size=(238, 36), gap=4)
        world.get(ends[0], Button).focused = False

    def set_volumes(self, world: World, dt: float) -> None:
        for change in world.events(ValueChanged):
            setattr(world.resource(Volumes), change.name.lower(), change.value)
            if change.name == "Effects":
                world.emit(PlaySound(self.game.sample))
            self._save(world)

    def choose(self, world: World, dt: float) -> None:
        controls, choices = world.resource(Input), world.resource(Choices)
        chosen = next((event.name for event in world.events(ButtonChosen)), "")
        if choices.waiting is not None:
            if (key := controls.key_just_pressed) is not None:
                if key not in RESERVED and (is_on_keyboard(key) or is_on_pad(key)):
                    rebind(choices.keys, choices.waiting, key)
                    self._save(world)
                choices.waiting = None
                world.resume_system(press_buttons)
        elif chosen.lower() in choices.keys:
            choices.waiting = chosen.lower()
            world.pause_system(press_buttons)
        elif chosen == "Fullscreen":
            world.resource(Screen).fullscreen ^= True
            self._save(world)
        elif chosen == "Reset keys":
            choices.keys = {action: Input(self.game.default_keys).bindings[action] for action in choices.keys}
            self._save(world)
        elif chosen == "Done" or controls.just_pressed("back"):
            self._save(world)  # F11 may have been pressed
            world.emit(PopScene(result=KeysChosen(choices.keys)))

    def _save(self, world: World) -> None:
        choices = world.resource(Choices)
        try:
            self.game.save(world, choices.keys)
            choices.problem = ""
        except GameFileError as error:
            choices.problem = f"The options are not being saved. {error}"

    def draw_values(self, world: World, dt: float) -> None:
        canvas, choices = world.resource(Canvas), world.resource(Choices)
        for _, button, (_, y) in world.query(Button, Position):
            action = button.name.lower()
            if button.name == "Fullscreen":  # only drawn: a replay does not hold what F11 does
                canvas.draw(Toggle(world.resource(Screen).fullscreen, size=(36, 18)), (RIGHT_END - 18, y))
            elif action == choices.waiting:
                canvas.draw(Label("Press a key or a pad's button", YELLOW, size=15, align="right"), (RIGHT_END, y))
            elif action in choices.keys:
                keys = choices.keys[action]
                names = [name_of(key) for key in [*filter(is_on_keyboard, keys)][:3] + [*filter(is_on_pad, keys)][:1]]
                draw_keys(canvas, names, RIGHT_END, y)
        hints = [(["Arrows"], "move, set"), (["Enter", "Pad A"], "choose"), (["Esc", "Pad B"], "back")]
        draw_hints(canvas, [(["Esc"], "cancel")] if choices.waiting else hints, 400, 584)
        if choices.problem:
            canvas.draw(Renderable(NIGHT, size=(800, 80)), (400, 40))
            canvas.draw(Label(choices.problem, ORANGE, size=12, width=760), (400, 40))

    def autoplay(self, world: World) -> None:
        world.resource(Input).press_key("escape", float(world.tick % 60 == 59))
