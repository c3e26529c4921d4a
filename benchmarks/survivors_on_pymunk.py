"""The fight of examples/survivors, written on pymunk and pygame sprites. It uses no part of the framework.

The ground is painted once, bars and texts are cached, and only what is on the screen is sorted and blitted.
The flow field is searched again only when the hero enters another cell.
"""

import heapq
import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from operator import attrgetter
from pathlib import Path
from random import Random
from typing import Any

import numpy
import pygame
import pymunk
from pymunk import batch

FOLDER = Path(__file__).parents[1] / "examples" / "survivors"
WIDTH, HEIGHT, TILE, DT = 960, 600, 32, 1 / 60
EASE = 6 * DT  # the share of the way to its wanted velocity that an enemy goes in a tick
MARGIN = 24  # an enemy that is further outside the screen does not show
BREEDS = {"ghoul": (45, 20), "imp": (85, 10), "brute": (35, 120)}
GOLD, RED, BLUE, GREEN = "#ffd166", "#ef476f", "#6fe3ff", "#4cd98a"
WALL, HERO, ENEMY = 1, 2, 4
ENEMIES, TARGETS = pymunk.ShapeFilter(mask=ENEMY), pymunk.ShapeFilter(mask=WALL | ENEMY)
MOTIONS = batch.BodyFields.BODY_ID | batch.BodyFields.POSITION | batch.BodyFields.VELOCITY

Point = tuple[float, float]


@cache
def picture(name: str, *, flashed: bool = False) -> pygame.Surface:
    image = pygame.image.load(FOLDER / "assets" / f"{name}.png").convert_alpha()
    if flashed:
        image.fill("white", special_flags=pygame.BLEND_RGB_MAX)
    return image


@cache
def bar(width: int, height: int, filled: int, color: str) -> pygame.Surface:
    image = pygame.Surface((width, height)).convert()
    image.fill("#12182b")
    image.fill(color, (0, 0, filled, height))
    return image


@cache
def font(size: int) -> pygame.font.Font:
    return pygame.font.Font(pygame.font.get_default_font(), size)


@lru_cache(256)
def text(words: str, size: int, color: str, rim: int) -> pygame.Surface:
    letters, shadow = (font(size).render(words, True, ink) for ink in (color, "black"))
    image = pygame.Surface(letters.get_rect().inflate(2 * rim, 2 * rim).size, pygame.SRCALPHA)
    image.blits((shadow, place) for place in product((0, rim, 2 * rim), repeat=2))
    image.blit(letters, (rim, rim))
    return image


class FlowField:
    """The place to head for from each cell: the goal if the way is clear, or else the middle of the next cell."""

    def __init__(self, rows: list[str], goal: Point) -> None:
        self.cell = start = int(goal[0] // TILE), int(goal[1] // TILE)
        self.aims = numpy.full((len(rows[0]), len(rows), 2), goal)
        walls = numpy.array([[mark in "#T" for mark in row] for row in rows]).T
        costs, queue = {start: 0.0}, [(0.0, *start)]
        while queue:
            cost, x, y = heapq.heappop(queue)
            for i, j in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                further = cost + math.hypot(i - x, j - y)
                if further < costs.get((i, j), math.inf) and not (walls[i, j] or walls[i, y] or walls[x, j]):
                    costs[i, j], self.aims[i, j] = further, ((x + 0.5) * TILE, (y + 0.5) * TILE)
                    heapq.heappush(queue, (further, i, j))
        for cell in costs:
            if not walls[*numpy.linspace(cell, start, 100).round().astype(int).T].any():
                self.aims[cell] = goal
        self.aim_lists = self.aims.tolist()


class Standing(pygame.sprite.Sprite):
    """Its feet are at x, y."""

    def __init__(self, name: str, x: float, y: float, *groups: Any) -> None:
        super().__init__(*groups)
        self.name, self.x, self.y = name, x, y
        self.image = image = picture(name)
        self.left, self.top = image.get_width() / 2, image.get_height() * 0.8
        self.bar: pygame.Surface | None = None


class Body(Standing):
    def __init__(self, name: str, at: Point, body: pymunk.Body, radius: float, category: int) -> None:
        super().__init__(name, *at)
        self.body, self.shape, self.speed = body, pymunk.Circle(body, radius), 0
        self.shape.filter = pymunk.ShapeFilter(categories=category)
        body.position = at


class Enemy(Body):
    def __init__(self, at: Point, breed: str) -> None:
        super().__init__(breed, at, pymunk.Body(1, math.inf), 7, ENEMY)
        self.speed, self.health = BREEDS[breed]
        self.most = self.health

    def lose(self, health: float) -> None:
        self.health -= health
        self.bar = bar(16, 3, max(1, round(16 * self.health / self.most)), RED)


class Passing(pygame.sprite.Sprite):
    """A bolt, a damage number or a gem."""

    def __init__(self, image: pygame.Surface, at: Point, velocity: Point, seconds: float, group: Any) -> None:
        super().__init__(group)
        self.image, self.rect = image, image.get_rect()
        self.at, self.move, self.seconds = pygame.Vector2(at), pygame.Vector2(velocity) * DT, seconds
        self.hit: set[Enemy] = set()

    def update(self) -> None:
        self.at += self.move
        self.seconds -= DT
        if self.seconds <= 0:
            self.kill()


class Game:
    def __init__(self, horde: int, weapon: dict[str, int], reload: float, *, hashed: bool, batched: bool) -> None:
        pygame.font.init()
        self.screen = pygame.display.set_mode((WIDTH, HEIGHT))
        self.horde, self.weapon, self.reload, self.batched = horde, weapon, round(reload / DT), batched
        self.chance, self.space, self.buffer = Random(0), pymunk.Space(), batch.Buffer()
        if hashed:
            self.space.use_spatial_hash(21, 10 * horde)
        self.enemies, self.scenery, self.bolts, self.numbers, self.gems = (pygame.sprite.Group() for _ in range(5))
        self.by_id: dict[int, Any] = {}
        self.flashes: dict[int, list[Enemy]] = {}  # by the tick at which they end
        self.tick = self.kills = self.gathered = 0
        self.seconds, self.health, self.most_health = 0.0, 100.0, 100.0
        self.bolt = pygame.Surface((8, 8), pygame.SRCALPHA)
        pygame.draw.circle(self.bolt, GOLD, (4, 4), 4)
        self.load_level()
        self.field = FlowField(self.rows, self.hero.body.position)

    def load_level(self) -> None:
        self.rows, self.graves = (FOLDER / "level.txt").read_text(encoding="utf-8").split(), []
        self.ground = pygame.Surface((TILE * len(self.rows[0]), TILE * len(self.rows))).convert()
        for row, marks in enumerate(self.rows):
            for column, mark in enumerate(marks):
                cell = pygame.Rect(column * TILE, row * TILE, TILE, TILE)
                index = {",": 1, ":": 2, "@": 2, "#": 3}.get(mark, 0)
                self.ground.blit(picture("tiles"), cell, (index * TILE, 0, TILE, TILE))
                if mark in "#T":
                    corners = cell.topleft, cell.topright, cell.bottomright, cell.bottomleft
                    wall = pymunk.Poly(self.space.static_body, corners)
                    wall.filter = pymunk.ShapeFilter(categories=WALL)
                    self.space.add(wall)
                if mark in "T+":
                    Standing("tree" if mark == "T" else "grave", *cell.center, self.scenery)
                if mark == "+":
                    self.graves.append(pygame.Vector2(cell.center))
                if mark == "@":
                    self.hero = Body("hero", cell.center, pymunk.Body(body_type=pymunk.Body.KINEMATIC), 9, HERO)
                    self.add(self.hero)

    def add(self, thing: Body) -> None:
        self.space.add(thing.body, thing.shape)
        self.by_id[thing.body.id] = thing

    def add_enemy(self, at: Point, breed: str) -> Enemy:
        self.add(enemy := Enemy(at, breed))
        self.enemies.add(enemy)
        return enemy

    def frame(self) -> None:
        self.tick += 1
        self.seconds += DT
        for enemy in self.flashes.pop(self.tick, ()):
            enemy.image = picture(enemy.name)
        self.raise_the_dead()
        self.space.step(DT)
        for group in self.bolts, self.numbers, self.gems:
            group.update()
        self.land_bolts()
        self.bite_and_gather()
        self.shoot()
        at = self.hero.body.position
        if self.field.cell != (at.x // TILE, at.y // TILE):
            self.field = FlowField(self.rows, at)
        view = pygame.Rect(at.x - WIDTH / 2, at.y - HEIGHT / 2, WIDTH, HEIGHT).clamp(self.ground.get_rect())
        steer = self.steer_in_a_batch if self.batched else self.steer_one_by_one
        self.draw(view, steer(view.inflate(2 * MARGIN, 2 * MARGIN)))

    def raise_the_dead(self) -> None:
        chance = self.chance
        for _ in range(min(int((6 + 1.5 * self.seconds) * DT + chance.random()), self.horde + 1 - len(self.by_id))):
            x, y = chance.choice(self.graves) + pygame.Vector2(12, 0).rotate(chance.uniform(0, 360))
            self.add_enemy((x, y), *chance.choices(list(BREEDS), weights=[100, 10, self.seconds / 4]))

    def steer_one_by_one(self, view: pygame.Rect) -> list[Any]:
        """Returns the sprites in view, with their places brought up to date."""
        aims, shown = self.field.aim_lists, []
        left, top, right, bottom = view.left, view.top, view.right, view.bottom
        for sprite in self.by_id.values():
            sprite.x, sprite.y = x, y = sprite.body.position
            aim_x, aim_y = aims[int(x // TILE)][int(y // TILE)]
            scale = sprite.speed / (math.hypot(aim_x - x, aim_y - y) or 1)
            across, down = sprite.body.velocity
            across += ((aim_x - x) * scale - across) * EASE
            down += ((aim_y - y) * scale - down) * EASE
            sprite.body.velocity = across, down
            if left < x < right and top < y < bottom:
                shown.append(sprite)
        return shown

    def steer_in_a_batch(self, view: pygame.Rect) -> list[Any]:
        """The same, through NumPy and pymunk's experimental `batch` module."""
        self.buffer.clear()
        batch.get_space_bodies(self.space, MOTIONS, self.buffer)
        ids = numpy.frombuffer(self.buffer.int_buf(), numpy.uintp).tolist()
        places, moves = numpy.hsplit(numpy.frombuffer(self.buffer.float_buf()).reshape(-1, 4), 2)
        by_id = self.by_id
        sprites = [by_id.get(body, self.hero) for body in ids]  # the other one is the walls' body
        ways = self.field.aims[*(places / TILE).astype(int).T] - places
        speeds = numpy.array([sprite.speed for sprite in sprites], float)
        wanted = ways * (speeds / numpy.maximum(numpy.hypot(*ways.T), 1e-9))[:, None]
        velocities = batch.Buffer()
        velocities.set_float_buf(moves + (wanted - moves) * EASE)
        batch.set_space_bodies(self.space, batch.BodyFields.VELOCITY, velocities)
        x, y = places.T
        (seen,) = ((view.left < x) & (x < view.right) & (view.top < y) & (y < view.bottom)).nonzero()
        seen = seen[y[seen].argsort()]  # which leaves `draw` little to sort
        shown = [sprites[index] for index in seen.tolist()]
        for sprite, sprite_x, sprite_y in zip(shown, x[seen].tolist(), y[seen].tolist(), strict=True):
            sprite.x, sprite.y = sprite_x, sprite_y
        return shown

    def shoot(self) -> None:
        if self.tick % self.reload:
            return
        at = self.hero.body.position
        if nearest := self.space.point_query_nearest(at, 320, ENEMIES):
            way = nearest.shape.body.position - at
            for bolt in range(self.weapon["bolts"]):
                velocity = way.scale_to_length(480).rotated_degrees(5 * (bolt + 1 if bolt % 2 else -bolt))
                Passing(self.bolt, at, velocity, 0.8, self.bolts)

    def land_bolts(self) -> None:
        for bolt in self.bolts:
            for found in self.space.point_query(tuple(bolt.at), 4, TARGETS):
                enemy = self.by_id.get(found.shape.body.id)
                if enemy and enemy not in bolt.hit:
                    bolt.hit.add(enemy)
                    self.wound(enemy, self.weapon["damage"] + self.chance.randint(-3, 3))
                if not enemy or len(bolt.hit) == self.weapon["pierce"]:
                    bolt.kill()
                    break

    def wound(self, enemy: Enemy, damage: int) -> None:
        enemy.lose(damage)
        self.show_number(enemy, damage, "white")
        if enemy.health > 0:
            enemy.image = picture(enemy.name, flashed=True)
            self.flashes.setdefault(self.tick + 6, []).append(enemy)
        else:
            enemy.kill()
            self.space.remove(enemy.body, enemy.shape)
            del self.by_id[enemy.body.id]
            self.kills += 1
            if self.chance.random() < 0.4:
                Passing(picture("gem"), (enemy.x, enemy.y), (0, 0), 30, self.gems)

    def show_number(self, over: Body, number: int, color: str) -> None:
        Passing(text(str(number), 14, color, 1), (over.x, over.y - 24), (0, -50), 0.5, self.numbers)

    def bite_and_gather(self) -> None:
        at = self.hero.body.position
        if self.tick % 12 == 0 and (bites := len(self.space.point_query(at, 9.1, ENEMIES))):
            self.health -= bites
            self.show_number(self.hero, bites, RED)
        if gem := next((gem for gem in self.gems if gem.at.distance_to(at) <= 56), None):
            gem.kill()
            self.gathered += 1

    def draw(self, view: pygame.Rect, shown: list[Any]) -> None:
        left, top, hero = view.left, view.top, self.hero

        def centred(sprites: Iterable[Any]) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
            for sprite in sprites:
                sprite.rect.center = sprite.at.x - left, sprite.at.y - top
                yield sprite.image, sprite.rect

        shown += self.scenery
        shown.sort(key=attrgetter("y"))
        screen, health = self.screen, bar(32, 5, round(32 * self.health / self.most_health), GREEN)
        screen.blit(self.ground, (0, 0), view)
        screen.blits(centred(self.gems), False)
        screen.blits(((each.image, (each.x - each.left - left, each.y - each.top - top)) for each in shown), False)
        screen.blits(((each.bar, (each.x - 8 - left, each.y - 21 - top)) for each in shown if each.bar), False)
        screen.blit(health, (hero.x - 16 - left, hero.y - 34 - top))
        screen.blits(centred([*self.bolts, *self.numbers]), False)
        for image, place in (
            (text(f"Dawn in {120 - int(self.seconds)}", 26, GOLD, 2), {"midtop": (WIDTH / 2, 16)}),
            (bar(280, 10, self.gathered % 280, BLUE), {"midtop": (WIDTH / 2, 52)}),
            (text(f"Horde {len(self.by_id) - 1:,}", 20, "white", 2), {"topleft": (16, 16)}),
            (text(f"Slain {self.kills:,}", 20, "white", 2), {"topright": (WIDTH - 16, 16)}),
        ):
            screen.blit(image, image.get_rect(**place))
