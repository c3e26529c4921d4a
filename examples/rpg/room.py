"""The scene of both rooms. They have the same systems, so a save of either loads into any `Room`."""

from dataclasses import dataclass

import rules
import story
import walking
from dialogue import Dialogue
from menus import MENU_KEYS, WIDTH, WINDOW, Paused, chosen, tap
from state import EMBERS, HEARTS, Answer, Door, Ember, Hero, Person, Place, Speech, Travel, Walker
from things import CELL, legend

from ecs_game import Canvas, Input, Music, PushScene, ReplaceScene, Scene, Stage, World
from ecs_game.components import Button, Label, Position, ProgressBar, Renderable, ScreenAnchor, TileLayer
from ecs_game.systems import add_standard_systems, nearest_entity, spawn_text_map


def change_scene(world: World, dt: float) -> None:
    controls = world.resource(Input)
    if trips := world.events(Travel):
        world.emit(ReplaceScene(Room(trips[0].room, trips[0].arrival), fade=0.6, carry=[Hero]))
    elif speeches := world.events(Speech):
        world.emit(PushScene(Dialogue(speeches[0])))
    elif controls.just_pressed("menu") or controls.focus_lost or chosen(world, "Menu"):
        world.emit(PushScene(Paused()))


def draw_hud(world: World, dt: float) -> None:
    canvas, hero = world.resource(Canvas), world.resource(Hero)
    canvas.draw(Renderable("#12162a", size=(WIDTH, CELL)), (WIDTH / 2, 24), z=2)
    canvas.draw(ProgressBar(hero.hearts, HEARTS, size=(90, 16), color="tomato", back_color="gray25"), (60, 24))
    canvas.draw(Label(hero.name, align="left"), (120, 24))
    canvas.draw(Label(story.objective(hero), "gold"), (WIDTH / 2 + 60, 24))


@dataclass
class Room(Scene):
    room: str = "village"
    arrival: str = "start"
    window = WINDOW

    def setup(self, world: World) -> None:
        world.add_resource(Input({"talk": ["space", "enter", "pad_a"], "click": "mouse_left", "menu": MENU_KEYS}))
        world.add_resource(Hero())  # unless one was carried here
        world.add_resource(Place(self.room))
        world.add_resource(Music(f"assets/{self.room}.wav", fade=1.5))

        add_standard_systems(world)
        for system in story.heed_answers, story.tell_ending, walking.plan_path, walking.walk, rules.hurry_bats:
            world.add_system(system)
        for system in walking.talk, rules.use_doors:
            world.add_system(system, Stage.REACT, when=story.under_way)
        for system in walking.pose, rules.take_embers, rules.bite, change_scene:
            world.add_system(system, Stage.REACT)
        for system in walking.draw_path, draw_hud:
            world.add_system(system, Stage.DRAW)

        level = spawn_text_map(world, f"rooms/{self.room}.txt", legend(self.arrival), CELL)
        world.get(level.layers["tiles"], TileLayer).z = -1
        button = Button("Menu", pointer_only=True), Renderable(size=(90, 32), rounding=8, hud=True)
        world.spawn(*button, Label("Menu", hud=True), ScreenAnchor("top_right", margin=(8, 8)))
        if self.arrival == "fainted":
            world.emit(story.FAINTED)

    def status(self, world: World) -> dict[str, object]:
        hero, room = world.resource(Hero), world.resource(Place).room
        return {
            "name": hero.name,
            "room": room,
            "hearts": hero.hearts,
            "embers": len(hero.embers),
            "ending": hero.ending,
        }

    def autoplay(self, world: World) -> None:
        """Click on whatever the quest needs next, heedless of the bats."""
        hero = world.resource(Hero)
        _, walker, position = world.query(Walker, Position).single()
        if world.events(Answer) or hero.ending or walker.path:
            return
        people = {person.name: entity for entity, person in world.query(Person)}
        wanted = people.get("Keeper") if not hero.lantern or len(hero.embers) == EMBERS else None
        target = wanted or nearest_entity(world, position, Ember) or world.query(Door).single()[0]
        world.resource(Input).move_pointer(world.get(target, Position))
        tap(world, "click")
