"""Asteroids for two. Press anything on a pad, or one of your keys, to join at any time. Esc or Start pauses.

            turn          thrust               fire    leave
player 1    A, D          W                    Space   1
player 2    left, right   up                   Enter   2
a pad       stick, d-pad  B or right trigger   A       Back
"""

from dataclasses import dataclass

import flying
import hits
import seats
from pieces import HEIGHT, MIDDLE, SHOT_SPEED, STONE, WIDTH, Engine, Layer, Rock, Seat, Ship, Shot, Wave, Wraps

from ecs_game import (
    Camera,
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
    Window,
    World,
    WorldSaved,
    run,
)
from ecs_game.components import Button, Label, Position, Renderable, Rotation, Velocity
from ecs_game.systems import ButtonChosen, add_standard_systems, nearest_entity, spawn_menu

PAUSE_KEYS = ["escape", "p", "pad_start"]
SAVES = Saves("asteroids", [Seat, seats.Panel, Ship, Engine, Shot, Rock, Wraps, Wave, Layer])


def pause_or_end(world: World, dt: float) -> None:
    controls = world.resource(Input)
    present = [seat for _, seat in world.query(Seat) if seat.player in controls.players]
    if present and not any(seat.lives or seat.wait for seat in present):
        scores = "\n".join(f"Player {seat.player}: {seat.score}" for _, seat in world.query(Seat))
        world.emit(PushScene(GameOver(scores)))
    elif controls.just_pressed("pause") or controls.focus_lost:
        world.emit(PushScene(Paused()))


class Space(Scene):
    window = Window(title="Asteroids", size=(WIDTH, HEIGHT), background="#080a16", random_seed=True)

    def setup(self, world: World) -> None:
        world.add_resource(Input({**seats.PADS, "pause": PAUSE_KEYS}, player_keys=seats.KEYS))
        world.resource(Input).pointer_visible = False
        world.add_resource(Camera(*MIDDLE))  # only to shake
        world.add_resource(Wave())

        add_standard_systems(world)
        for system in seats.welcome_back, seats.join_and_leave, hits.send_waves, hits.wear_shields:
            world.add_system(system)
        for system in flying.steer, flying.run_engines, flying.fire:
            world.add_system(system)
        for system in hits.land_shots, hits.crash, flying.wrap, seats.show_scores, pause_or_end:
            world.add_system(system, Stage.REACT)

        seats.spawn_seats(world)
        uniform = world.random.uniform
        for _ in range(70):
            star = Renderable(STONE, size=(2, 2), opacity=uniform(0.1, 0.5), z=-1)
            world.spawn(Position(uniform(0, WIDTH), uniform(0, HEIGHT)), star)

    def status(self, world: World) -> dict[str, object]:
        return {
            "wave": world.resource(Wave).number,
            "rocks": len(world.query(Rock)),
            "flying": sorted(ship.player for _, ship in world.query(Ship)),
            "scores": [seat.score for _, seat in world.query(Seat)],
            "lives": [seat.lives for _, seat in world.query(Seat)],
        }

    def autoplay(self, world: World) -> None:
        """Both players join by holding fire. Each aims ahead of the nearest rock, and flies to a far one."""
        for player in 1, 2:
            world.resource(Input).player(player).press("fire")
        for _, ship, position, velocity, rotation in world.query(Ship, Position, Velocity, Rotation):
            if (rock := nearest_entity(world, position, Rock)) is not None:
                way = world.get(rock, Position) - position
                way += (world.get(rock, Velocity) - velocity) * (way.length / SHOT_SPEED)
                turn = way.rotated(-rotation.degrees).angle
                wanted = {"left": turn < -3, "right": turn > 3, "thrust": abs(turn) < 15 and way.length > 220}
                controls = world.resource(Input).player(ship.player)
                for action, down in wanted.items():
                    (controls.press if down else controls.release)(action)


class Notice:
    """Marks the label under a menu's heading."""


def add_menu(world: World, heading: str, notice: str, names: list[str]) -> list[int]:
    world.add_resource(Input({"pause": PAUSE_KEYS}, player_keys={1: {}, 2: {}}))  # so that a menu's keys join nobody
    add_standard_systems(world)
    world.add_system(obey_menu)
    world.spawn(Position(MIDDLE), Renderable("black", size=(WIDTH, HEIGHT), opacity=0.7))
    world.spawn(Position(MIDDLE.x, 130), Label(heading, size=64))
    world.spawn(Position(MIDDLE.x, 220), Label(notice, STONE, width=800), Notice())
    return spawn_menu(world, (MIDDLE.x, 310), names)


def obey_menu(world: World, dt: float) -> None:
    _, _, notice = world.query(Notice, Label).single()
    for chosen in world.events(ButtonChosen):
        match chosen.name:
            case "Resume":
                world.emit(PopScene())
            case "Play again":
                world.emit(PopScene())
                world.emit(ReplaceScene(Space(), fade=0.5))
            case "Save":
                SAVES.save_world(world, "game")
            case "Load":
                try:
                    SAVES.load_world(world, "game", scene=Space())
                except GameFileError as error:
                    notice.text = str(error)
            case "Quit":
                world.emit(Quit())
    for failure in world.events(SaveFailed):
        notice.text = failure.message
    if world.events(WorldSaved):
        notice.text = "Saved."
        for _, button in world.query(Button):
            button.enabled = True


def resume(world: World, dt: float) -> None:
    if world.resource(Input).just_pressed("pause"):
        world.emit(PopScene())


class Paused(Scene):
    overlay = True

    def setup(self, world: World) -> None:
        notice = "On a pad, A fires, B thrusts and Back leaves the game.\nOn the keyboard, 1 or 2 leaves."
        _, _, load, _ = add_menu(world, "Paused", notice, ["Resume", "Save", "Load", "Quit"])
        world.get(load, Button).enabled = SAVES.exists(world, "game")
        world.add_system(resume)


@dataclass
class GameOver(Scene):
    scores: str
    overlay = True

    def setup(self, world: World) -> None:
        add_menu(world, "Game over", self.scores, ["Play again", "Quit"])

    def autoplay(self, world: World) -> None:
        world.resource(Input).press("choose")


if __name__ == "__main__":
    run(Space())
