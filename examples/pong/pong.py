"""Pong. `python pong.py` plays the computer; `ecs-game run pong.py --set players=2` plays a friend."""

from dataclasses import dataclass, field
from typing import Literal

from ecs_game import Canvas, Input, Quit, ReplaceScene, Scene, Stage, Window, World, run
from ecs_game.components import Collider, Emitter, Label, Lifetime, PlayerControlled, Position, Renderable, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import add_standard_systems, collisions

WIDTH, HEIGHT = 800, 500
TOP, BOTTOM, MIDDLE = 80, 460, 270  # of the court
NIGHT, COURT, LINE, MIST = "#0d1224", "#161e3a", "#2b3763", "#97a1cc"
COLORS = {"left": "#4dd2ff", "right": "#ff7a8a"}
RIVAL = {"left": "right", "right": "left"}
FORWARD = {"left": 1, "right": -1}
REACH = 40  # half a paddle's length
PADDLE_SPEED, COMPUTER_SPEED, SERVE_SPEED, TOP_SPEED = 460, 270, 380, 950
STEEPEST = 55  # degrees


@dataclass
class Paddle:
    side: str


@dataclass
class Computer:
    """Marks the paddle that no player steers."""


@dataclass
class Ball:
    speed: float = SERVE_SPEED


@dataclass
class Match:
    goal: int = 7
    score: dict[str, int] = field(default_factory=lambda: {"left": 0, "right": 0})
    server: str | None = "left"  # None while the ball is in play
    waited: float = 0  # seconds since the last point

    @property
    def winner(self) -> str | None:
        return next((side for side, points in self.score.items() if points >= self.goal), None)


def spawn_paddle(world: World, side: str) -> int:
    body = Collider.box(14, 2 * REACH, pushable=False)  # the walls stop it, but the ball cannot push it
    place = Position(WIDTH / 2 - FORWARD[side] * 360, MIDDLE)
    return world.spawn(Paddle(side), place, Velocity(), body, Renderable(COLORS[side], rounding=7))


def spawn_ball(world: World, x: float, y: float) -> int:
    return world.spawn(Ball(), Position(x, y), Velocity(), Collider.circle(8, bounce=1), Renderable("white"))


def launch(world: World, ball: int, side: str, aim: float) -> None:
    """Send the ball away from a side. `aim` runs from -1, steeply up, to 1, steeply down."""
    x, y = Vector.from_angle(aim * STEEPEST, world.get(ball, Ball).speed)
    world.add(ball, Velocity(FORWARD[side] * x, y))


def spark(world: World, x: float, y: float, side: str, count: int) -> None:
    emitter = Emitter(Renderable(COLORS[side], radius=3), burst=count, speed=(60, 320), drag=3)
    world.spawn(Position(x, y), emitter, Lifetime(0))


def chase(world: World, side: str, paddle: Position) -> float:
    """Which way a paddle should go, from -1 to 1: after a ball that is coming, or else home."""
    _, _, position, velocity = world.query(Ball, Position, Velocity).single()
    target = position.y if velocity.x * FORWARD[side] < 0 else MIDDLE
    return max(-1, min(1, (target - paddle.y) / 25))


def steer_computer(world: World, dt: float) -> None:
    for _, _, paddle, position, velocity in world.query(Computer, Paddle, Position, Velocity):
        velocity.y = COMPUTER_SPEED * chase(world, paddle.side, position)


def serve(world: World, dt: float) -> None:
    """The ball waits in front of the server, until a player presses the key or the computer has paused a second."""
    match = world.resource(Match)
    match.waited += dt
    for entity, paddle, at in world.query(Paddle, Position):
        if paddle.side == match.server and not match.winner:
            ball, _, position = world.query(Ball, Position).single()
            position.x, position.y = at.x + FORWARD[paddle.side] * 24, at.y
            ready = match.waited > 1 if world.has(entity, Computer) else world.resource(Input).just_pressed("serve")
            if ready:
                launch(world, ball, paddle.side, world.random.uniform(-0.5, 0.5))
                match.server = None


def return_ball(world: World, dt: float) -> None:
    """Each return is faster, and the further from the paddle's middle, the steeper."""
    for hit in collisions(world, Ball, Paddle):
        ball, side = world.get(hit.a, Ball), world.get(hit.b, Paddle).side
        if hit.normal.x * FORWARD[side] > 0:  # off the paddle's end or back it only bounces
            ball.speed = min(ball.speed * 1.07, TOP_SPEED)
            launch(world, hit.a, side, (hit.point.y - world.get(hit.b, Position).y) / REACH)
            spark(world, hit.point.x, hit.point.y, side, 10)


def score_point(world: World, dt: float) -> None:
    """A ball that leaves the court is a point, and the side that missed it serves."""
    match = world.resource(Match)
    for ball, _, position in world.query(Ball, Position):
        if not match.server and not -10 < position.x < WIDTH + 10:
            match.server, match.waited = "left" if position.x < 0 else "right", 0
            match.score[RIVAL[match.server]] += 1
            spark(world, position.x, position.y, RIVAL[match.server], 60)
            world.add(ball, Ball())
            world.add(ball, Velocity())


def draw_score(world: World, dt: float) -> None:
    canvas, match = world.resource(Canvas), world.resource(Match)
    for side, points in match.score.items():
        canvas.draw(Label(str(points), COLORS[side], size=48), (WIDTH / 2 - FORWARD[side] * 90, 42))
    canvas.draw(Label(f"first to {match.goal}", MIST, size=14), (WIDTH / 2, 42))
    if match.winner:
        canvas.draw(Renderable(NIGHT, size=(400, 140), rounding=14), (WIDTH / 2, MIDDLE))
        canvas.draw(Label(f"{match.winner.title()} wins", COLORS[match.winner], size=52), (WIDTH / 2, MIDDLE - 16))
        canvas.draw(Label("Space to play again", MIST), (WIDTH / 2, MIDDLE + 38))


@dataclass
class Pong(Scene):
    window = Window(title="Pong", size=(WIDTH, HEIGHT), background=NIGHT)

    players: Literal[1, 2] = 1
    goal: int = 7

    def __post_init__(self) -> None:
        if self.goal < 1:
            raise ValueError("goal must be at least 1")

    def setup(self, world: World) -> None:
        controls = Input(
            {"serve": ["space", "pad_a"], "quit": "escape", "up_2": "up", "down_2": "down"},
            axes={"vertical_2": ("up_2", "down_2")},
        )
        world.add_resource(controls)
        world.add_resource(Match(self.goal))

        add_standard_systems(world)
        for system in (self.leave, steer_computer, serve):
            world.add_system(system)
        world.add_system(return_ball, Stage.REACT)
        world.add_system(score_point, Stage.REACT)
        world.add_system(draw_score, Stage.DRAW)

        left, right = spawn_paddle(world, "left"), spawn_paddle(world, "right")
        world.add(left, PlayerControlled(PADDLE_SPEED, x_axis=None))
        if self.players == 1:
            world.add(right, Computer())
            keys = "W S or arrows: move"
        else:
            world.add(right, PlayerControlled(PADDLE_SPEED, x_axis=None, y_axis="vertical_2"))
            controls.bind("up", "w")  # the built-in actions have the arrows too
            controls.bind("down", "s")
            keys = "W S: left      Arrows: right"
        spawn_ball(world, 64, MIDDLE)

        world.spawn(Position(WIDTH / 2, MIDDLE), Renderable(COURT, size=(WIDTH, BOTTOM - TOP), z=-2))
        for y in (TOP - 2, BOTTOM + 2):
            world.spawn(Position(WIDTH / 2, y), Collider.box(2 * WIDTH, 4), Renderable(LINE))
        for y in range(TOP + 20, BOTTOM, 34):
            world.spawn(Position(WIDTH / 2, y), Renderable(LINE, size=(4, 18), rounding=2, z=-1))
        world.spawn(Position(WIDTH / 2, 482), Label(f"{keys}      Space: serve      Esc: quit", MIST, size=14))

    def leave(self, world: World, dt: float) -> None:
        """Quit, or start afresh once the match is won."""
        controls = world.resource(Input)
        if controls.just_pressed("quit"):
            world.emit(Quit())
        elif controls.just_pressed("serve") and world.resource(Match).winner:
            world.emit(ReplaceScene(self))

    def status(self, world: World) -> dict[str, int | str | None]:
        match = world.resource(Match)
        return {**match.score, "server": match.server, "winner": match.winner}

    def autoplay(self, world: World) -> None:
        """Press the keys of each paddle that a player would steer."""
        controls = world.resource(Input)
        wishes = {"serve": world.tick % 90 == 60}
        for _, paddle, position in world.query(Paddle, Position, without=Computer):
            way, suffix = chase(world, paddle.side, position), "" if paddle.side == "left" else "_2"
            wishes |= {f"up{suffix}": way < -0.9, f"down{suffix}": way > 0.9}
        for action, wished in wishes.items():
            (controls.press if wished else controls.release)(action)


if __name__ == "__main__":
    run(Pong())
