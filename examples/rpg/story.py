"""What people say, and what comes of the player's answers."""

from state import EMBERS, Answer, Beacon, Hero, Speech, Travel

from ecs_game import PlaySound, Quit, World
from ecs_game.components import Emitter, Position, Renderable, Timer
from ecs_game.systems import TimerRang

ACCEPT, LIGHT, SELL, AGAIN, QUIT = "I will go", "Light the beacon", "Sell the embers", "Play again", "Quit"
TOO_DARK = Speech("", ["It is pitch dark in there. The keeper of the beacon may have a lantern."])
ENDINGS = {
    "hero": "One by one, the boats come home. They still sing of {name} on the lake.",
    "rich": "{name} buys a fine house, far from the lake, and never sleeps well in it.",
}
FAINTED = Speech("", ["You wake by the lake, with a sore head and empty pockets. The bats have put the embers back."])


def speech_of(person: str, hero: Hero) -> Speech:
    missing = EMBERS - len(hero.embers)
    if person == "Pedlar" and missing:
        return Speech(person, ["Psst! Bring all three embers to me, and you will never have to work again."])
    if person == "Pedlar":
        return Speech(person, [f"A hundred crowns, {hero.name}. Boats can look after themselves."], [SELL, "Never"])
    if not hero.lantern:
        news = f"{hero.name}! The storm has put out the beacon, and the boats are still on the lake. Night is coming."
        plea = "Three embers glow in the cave up the road. Will you take my lantern and fetch them?"
        return Speech(person, [news, plea], [ACCEPT, "Not now"])
    if missing:
        return Speech(person, [f"We need {missing} more. Mind the bats: each ember that you take makes them wilder."])
    return Speech(person, [f"All three! The honour is yours, {hero.name}."], [LIGHT, "Not yet"])


def objective(hero: Hero) -> str:
    if hero.ending:
        return ""
    if not hero.lantern:
        return "Talk to the keeper"
    return "Bring the embers home" if len(hero.embers) == EMBERS else f"Embers: {len(hero.embers)} of {EMBERS}"


def under_way(world: World) -> bool:
    return not world.resource(Hero).ending


def heed_answers(world: World, dt: float) -> None:
    hero = world.resource(Hero)
    for answer in world.events(Answer):
        if answer.choice == ACCEPT:
            hero.lantern = True
        elif answer.choice == LIGHT:
            light_beacon(world)
            end(world, "hero")
        elif answer.choice == SELL:
            end(world, "rich")
        elif answer.choice == AGAIN:
            world.add_resource(Hero(hero.name))
            world.emit(Travel("village", "start"))
        elif answer.choice == QUIT:
            world.emit(Quit())


def light_beacon(world: World) -> None:
    _, _, foot = world.query(Beacon, Position).single()
    flame = Renderable("gold", radius=9, blend="add", z=1)
    fire = Emitter(flame, rate=60, direction=-90, spread=50, area=(24, 0), end_color="red", end_scale=0.3)
    world.spawn(Position(foot - (0, 72)), fire)


def end(world: World, ending: str) -> None:
    world.resource(Hero).ending = ending
    world.emit(PlaySound("assets/end.wav"))
    world.spawn(Timer(1.5, "end"))


def tell_ending(world: World, dt: float) -> None:
    hero = world.resource(Hero)
    if any(rang.name == "end" for rang in world.events(TimerRang)):
        world.emit(Speech("The end", [ENDINGS[hero.ending].format(name=hero.name)], [AGAIN, QUIT]))
