"""Burn out the four nests. WASD moves, the pointer aims, the left button fires and Esc pauses."""

from dataclasses import dataclass

import rules
from rules import AMBER, CYAN, PINK, Bullet, Drone, Health, Hero, Layer, Nest, Score

from ecs_game import (
    Camera,
    Canvas,
    GameFileError,
    Input,
    PopScene,
    PushScene,
    Quit,
    ReplaceScene,
    SaveFailed,
    Saves,
    Scene,
    Stage,
    Tile,
    Window,
    World,
    WorldSaved,
    run,
)
from ecs_game.components import Button, Label, Position, Renderable, TileLayer
from ecs_game.geometry import Circle, Vector
from ecs_game.systems import ButtonChosen, add_standard_systems, shape_cast, spawn_menu, spawn_text_map

WIDTH, HEIGHT = 960, 600
WINDOW = Window(title="Nests", size=(WIDTH, HEIGHT), background="#10141f")
SAVES = Saves("nests", [Hero, Nest, Drone, Bullet, Health, Score, Layer])
PAUSE_KEYS = ["escape", "p"]
PAD, ROT = Tile(color="#16303c"), Tile(color="#2a1829")
LEGEND = {
    ".": None,
    "#": Tile(color="#323d5c", solid=True),
    ":": PAD,
    "~": ROT,
    "@": (PAD, rules.spawn_hero),
    "N": (ROT, rules.spawn_nest),
}


def figures(world: World) -> dict[str, int]:
    return {
        "health": sum(health.points for _, _, health in world.query(Hero, Health)),
        "nests": len(world.query(Nest)),
        "bullets": len(world.query(Bullet)),
        "score": world.resource(Score).points,
    }


def pause_or_end(world: World, dt: float) -> None:
    now = figures(world)
    if not now["health"] or not now["nests"]:
        world.emit(ReplaceScene(Title(f"{'Cleared' if now['health'] else 'Overrun'}, with {now['score']} points")))
    elif world.resource(Input).just_pressed("pause"):
        world.emit(PushScene(Paused()))


def draw_hud(world: World, dt: float) -> None:
    canvas, now = world.resource(Canvas), figures(world)
    for _, hero, position in world.query(Hero, Position):
        canvas.draw(Renderable("white", radius=4), position + Vector.from_angle(hero.aim, 20))
    canvas.draw(Renderable("white", radius=9, outline=2, hud=True), world.resource(Input).pointer)
    canvas.draw(Renderable("black", size=(WIDTH, 44), opacity=0.7, hud=True), (WIDTH / 2, 22))
    for pip in range(rules.HERO_HEALTH):
        color = CYAN if pip < now["health"] else "gray20"
        canvas.draw(Renderable(color, size=(7, 18), hud=True), (20 + 10 * pip, 22))
    canvas.draw(Label(f"Nests left: {now['nests']}", color=PINK, hud=True), (WIDTH / 2, 22))
    canvas.draw(Label(f"{now['score']:05}", color=AMBER, align="right", hud=True), (WIDTH - 16, 22))


class Arena(Scene):
    window = WINDOW

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        for system in (rules.steer_and_fire, rules.fire_volleys, rules.chase):
            world.add_system(system)
        for system in (rules.take_hits, rules.die, pause_or_end):
            world.add_system(system, Stage.REACT)
        world.add_system(draw_hud, Stage.DRAW)

        world.add_resource(Input({"fire": ["mouse_left", "space"], "pause": PAUSE_KEYS}))
        world.add_resource(Score())
        world.add_resource(Camera(smoothing=0.12))  # before the map, whose hero becomes its target
        level = spawn_text_map(world, "level.txt", LEGEND, 32)
        world.get(level.layers["tiles"], TileLayer).layer = Layer.WALL
        world.resource(Camera).limits = level.bounds

    def status(self, world: World) -> dict[str, int]:
        return figures(world)

    def autoplay(self, world: World) -> None:
        """Spiral in on the nearest nest, swerving round walls, and shoot at the nearest enemy."""
        controls = world.resource(Input)
        _, _, hero = world.query(Hero, Position).single()

        def distance(other: Position) -> float:
            return (other - hero).length

        nest = min((position for _, _, position in world.query(Nest, Position)), key=distance)
        enemy = min([nest, *(position for _, _, position in world.query(Drone, Position))], key=distance)
        controls.move_pointer(world.resource(Camera).to_screen(enemy))
        controls.press("fire")
        course = (nest - hero).angle + (23 if distance(nest) > 300 else 86)
        for swerve in range(8):  # always the same way, or it would dither before a wall
            step = Vector.from_angle(course - swerve * 45, 40)
            if not shape_cast(world, Circle(hero.x, hero.y, 11), hero + step, mask=Layer.WALL):
                break
        for action, push in {"left": -step.x, "right": step.x, "up": -step.y, "down": step.y}.items():
            (controls.press if push > 15 else controls.release)(action)


class Notice:
    """Marks the label under a menu's heading."""


def add_menu(world: World, heading: str, notice: str, names: list[str]) -> list[int]:
    add_standard_systems(world)
    world.add_system(obey_menu)
    world.spawn(Position(WIDTH / 2, 170), Label(heading, size=72, color=CYAN, hud=True))
    world.spawn(Position(WIDTH / 2, 240), Label(notice, size=18, color=AMBER, hud=True), Notice())
    return spawn_menu(world, (WIDTH / 2, 320), names)


def tell(world: World, text: str) -> None:
    for _, _, label in world.query(Notice, Label):
        label.text = text


def obey_menu(world: World, dt: float) -> None:
    for chosen in world.events(ButtonChosen):
        match chosen.name:
            case "New game":
                world.emit(ReplaceScene(Arena()))
            case "Continue":
                try:
                    SAVES.load_world(world, "progress", scene=Arena())
                except GameFileError as error:
                    tell(world, str(error))
            case "Resume":
                world.emit(PopScene())
            case "Save and quit":
                SAVES.save_world(world, "progress")
            case "Quit":
                world.emit(Quit())
    for failure in world.events(SaveFailed):
        tell(world, failure.message)
    if world.events(WorldSaved):
        world.emit(Quit())


def resume(world: World, dt: float) -> None:
    if world.resource(Input).just_pressed("pause"):
        world.emit(PopScene())


class Paused(Scene):
    overlay = True

    def setup(self, world: World) -> None:
        world.add_resource(Input({"pause": PAUSE_KEYS}))
        world.spawn(Position(WIDTH / 2, HEIGHT / 2), Renderable("black", size=(WIDTH, HEIGHT), opacity=0.7))
        add_menu(world, "Paused", "", ["Resume", "Save and quit", "Quit"])
        world.add_system(resume)


@dataclass
class Title(Scene):
    notice: str = "WASD moves, the pointer aims, the left button fires, Esc pauses"
    window = WINDOW

    def setup(self, world: World) -> None:
        _, load, _ = add_menu(world, "NESTS", self.notice, ["New game", "Continue", "Quit"])
        world.get(load, Button).enabled = SAVES.exists(world, "progress")

    def autoplay(self, world: World) -> None:
        world.resource(Input).press("choose")


if __name__ == "__main__":
    run(Title())
