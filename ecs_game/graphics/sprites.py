"""Keeps a sprite for each drawn component of a world, and lists those that show in a frame."""

from typing import Any, final

from ..core.context import peek_components
from ..core.fields import PLACING_EDITS, watch
from ..core.store import Store
from ..physics.data import ComponentTypes
from .appearances import is_file
from .draw_list import NOT_SORTED, Backend, Item, Sprite, blame
from .motion import Motions
from .ordering import sort_sprites


@final
class Sprites:
    """`looks` are the classes to draw, in their order within one entity."""

    def __init__(self, store: Store, types: ComponentTypes, looks: tuple[type, ...]) -> None:
        self.store = store
        self.types = types
        self.looks = looks
        self.motions = Motions(store, types)
        self.watcher = store.watch((*self.motions.kinds, types.collider, *looks))
        self.by_entity: dict[int, list[Sprite]] = {}
        self.ordered: list[Sprite] = []
        self.by_age: list[Sprite] = []  # the order in which they lie in memory, and so the quickest to go through
        self.unsorted = False
        self.some_dropped = False
        self.backend: Backend | None = None  # that painted them

    def sync(self) -> None:
        """Take in the components that were added and removed."""
        if self.watcher.has_news():
            changed = self.store.take_changes(self.watcher, self.motions.by_entity, self.types.position)
            for entity in changed:
                components = peek_components(self.store, entity)
                self.motions.reload(entity, components)
                self.load(entity, components)
        if self.some_dropped:
            self.ordered = [sprite for sprite in self.ordered if sprite.alive]
            self.by_age = [sprite for sprite in self.by_age if sprite.alive]
            self.some_dropped = False

    def shown(self, backend: Backend) -> list[Item]:
        """What is on the screen, placed, from back to front."""
        if backend is not self.backend:
            self.backend = backend
            for sprite in self.ordered:
                sprite.revision = -1
        motions = self.motions
        versions: dict[object, int] = {}
        for sprite in self.by_age:
            if sprite.surface is not None:
                watch_surface(sprite, backend, versions)
            motion = sprite.motion
            motions.place(motion)
            if sprite.revision != watch(sprite.look) or sprite.follows_collider or sprite.turns != motion.turns:
                z, hud, was_unsorted = sprite.z, sprite.hud, self.unsorted
                self.unsorted = True  # in case it raises
                refresh(sprite, backend)
                self.unsorted = was_unsorted or z != sprite.z or hud != sprite.hud
            if sprite.reach == 0.0:
                sprite.shows = False
                continue
            sorts = sprite.y_sort or (sprite.leader is not None and sprite.leader.y_sort)
            depth = motion.y if sorts and motion.y > NOT_SORTED else NOT_SORTED
            if depth != sprite.depth:
                sprite.depth, self.unsorted = depth, True
            sprite.shows = backend.place(sprite)
        if self.unsorted:
            sort_sprites(self.ordered)
            self.unsorted = False
        return [sprite for sprite in self.ordered if sprite.shows]

    def load(self, entity: int, components: dict[type, Any]) -> None:
        former = self.by_entity.pop(entity, None)
        current: list[Sprite] = []
        leader: Sprite | None = None
        for rank, kind in enumerate(self.looks):
            look = components.get(kind)
            motion = None if look is None else self.motions.of(entity)
            if look is None or motion is None:
                continue
            sprite = None if former is None else sprite_of(former, look, motion)
            if sprite is None:
                sprite = Sprite(look, motion, rank)
                self.ordered.append(sprite)
                self.by_age.append(sprite)
                self.unsorted = True
            collider = components.get(self.types.collider)
            if collider is not sprite.collider:
                sprite.collider, sprite.revision = collider, -1
            sprite.leader = leader
            if leader is None and not sprite.is_layer:
                leader = sprite
            current.append(sprite)
        if former is not None:
            for dropped in former:
                if dropped not in current:
                    dropped.alive = False
                    self.some_dropped = True
        if current:
            self.by_entity[entity] = current


def sprite_of(sprites: list[Sprite], look: object, motion: object) -> Sprite | None:
    for sprite in sprites:
        if sprite.look is look and sprite.motion is motion:
            return sprite
    return None


def watch_surface(sprite: Sprite, backend: Backend, versions: dict[object, int]) -> None:
    """A game may draw on its own surface at any time. `versions` saves reading one twice in a frame."""
    if sprite.surface not in versions:
        versions[sprite.surface] = backend.painter.version_of(sprite.surface)
    if sprite.surface_version != versions[sprite.surface]:
        sprite.revision = -1


def refresh(sprite: Sprite, backend: Backend) -> None:
    """Bring a sprite up to date with its look, at the least cost that the edits allow."""
    revision = watch(sprite.look)
    if sprite.needs_painting() or sprite.turns != sprite.motion.turns:
        repaint(sprite, backend)
        note_sources(sprite, backend)
    elif revision != sprite.revision:
        rotation, opacity = sprite.rotation, sprite.opacity
        try:
            if (revision ^ sprite.revision) & PLACING_EDITS != 0:
                sprite.read_placing()
            else:
                sprite.read_rotation()
        except ValueError as error:
            raise blame(sprite, error) from None
        if rotation != sprite.rotation or opacity != sprite.opacity:
            backend.restyle(sprite)
    sprite.revision = revision


def repaint(sprite: Sprite, backend: Backend) -> None:
    try:
        sprite.read_look()
    except ValueError as error:
        raise blame(sprite, error) from None
    sprite.motion.hud = sprite.hud
    backend.paint(sprite)


def note_sources(sprite: Sprite, backend: Backend) -> None:
    """What its picture was made from, beside the look."""
    image = getattr(sprite.look, "image", None)
    sprite.surface = None if is_file(image) or sprite.is_layer else image
    if sprite.surface is not None:
        sprite.surface_version = backend.painter.version_of(image)
    collider: Any = sprite.collider
    sprite.follows_collider = collider is not None and image is None and sprite.has_rotation
    if sprite.follows_collider:
        sprite.parts = list(collider.parts) if collider.parts else None
        sprite.collider_revision = sprite.collider_edits()
