"""The inspector while it is on: its keys and clicks, and what it draws."""

from functools import partial

from ...core.diagnostics import warnings_of
from ...core.tables import collector_paused
from ...graphics.backend import pygame
from ...graphics.canvas import Canvas
from ...graphics.panes import Pane
from ...runtime.game import Game
from ...runtime.tool import Tool
from ...runtime.window.display import Display
from . import probe
from .overlay import Overlay, ScreenTransform
from .panel import PADDING, TITLE_HEIGHT, Bar, BarButton, Card
from .playback import Playback
from .readout import DRAWING, ReadoutRow, entity_rows, resource_rows, warning_rows, world_rows
from .theme import CHOSEN, MARGIN, TEXT, Pen

LAYERS = ("Colliders", "Hash cells", "No shapes")
REPEAT_AFTER = 0.4  # seconds that a key is held before it repeats
REPEAT_EVERY = 0.1
NARROW, WIDE = 184, 264  # the cards' width, without a selected entity and with one
_WHEEL = {pygame.BUTTON_WHEELUP: -3, pygame.BUTTON_WHEELDOWN: 3}  # rows


class Inspector(Tool):
    """It draws at the window's resolution and not on the scene's canvas, so it is sharp over pixel art too."""

    needs_pointer = True

    def __init__(self, game: Game, display: Display) -> None:
        self.game = game
        self.display = display
        self.playback = Playback(game)
        self.layer = LAYERS[0]
        self.pen = Pen()
        self.world_card = Card(TEXT)
        self.entity_card = Card(CHOSEN, with_notes=True)
        self.resource_card = Card(TEXT, with_notes=True)
        width = display.area().width / display.density()
        self.resource_card.folded = width < NARROW + WIDE + 3 * MARGIN  # it would be cut short
        self.warning_card = Card(CHOSEN)
        self.bar = Bar()
        self._expanded: set[type] = set()  # their fields at defaults are shown too
        self._cards: list[Card] = []  # those that the latest frame showed
        self._taken: set[int] = set()  # mouse buttons whose press the game did not get
        self._dragging = False
        self._on_right = False
        self._held: BarButton | None = None
        self._repeat_in = 0.0

    def close(self) -> None:
        self.playback.close()

    def buttons(self) -> list[BarButton]:
        playback = self.playback
        rewinds = not playback.timeline.obstacle
        second = max(round(playback.world.tick_rate), 1)
        speed = "Slow" if playback.slowdown == 1 else f"Speed 1/{playback.slowdown}"
        return [
            BarButton(pygame.K_F4, self.layer, self._next_layer),
            BarButton(pygame.K_F5, "Go on" if playback.paused else "Pause", playback.toggle_pause, lit=playback.paused),
            BarButton(pygame.K_F6, "Back 1 s", partial(playback.move, -second), enabled=rewinds, repeats=True),
            BarButton(pygame.K_F7, "Back", partial(playback.move, -1), enabled=rewinds, repeats=True),
            BarButton(pygame.K_F8, "Step", partial(playback.move, 1), repeats=True),
            BarButton(pygame.K_F9, speed, playback.slow_down, lit=playback.slowdown > 1),
        ]

    # Keys and clicks

    def handle(self, event: pygame.event.Event) -> bool:
        self.playback.follow()
        if event.type == pygame.KEYDOWN:
            return self._press(event.key)
        if event.type == pygame.MOUSEBUTTONDOWN and self._click(event.button, *self._on_picture(*event.pos)):
            self._taken.add(event.button)
            return True
        if event.type == pygame.MOUSEBUTTONUP and event.button in self._taken:
            self._taken.remove(event.button)
            self._dragging = False
            return True
        if event.type == pygame.MOUSEMOTION and self._dragging:
            self._scrub(self._on_picture(*event.pos)[0])
            return True
        if event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.KEYUP and self._held and event.key == self._held.key
        ):
            self._held = None
        return False

    def _press(self, key: int) -> bool:
        button = next((button for button in self.buttons() if button.key == key), None)
        if button is not None and button.enabled:
            button.action()
            self._held, self._repeat_in = button if button.repeats else None, REPEAT_AFTER
        return button is not None

    def _click(self, number: int, x: float, y: float) -> bool:
        card = next((card for card in reversed(self._cards) if card.area.collidepoint(x, y)), None)
        if card is not None:
            card.scroll += _WHEEL.get(number, 0)
            card.folded ^= number == pygame.BUTTON_LEFT and y < card.area.top + TITLE_HEIGHT
            if number == pygame.BUTTON_LEFT and (row := card.row_at(y)) and row.expands:
                self._expanded ^= {row.expands}
            return True
        if number != pygame.BUTTON_LEFT:
            return False
        if not self.bar.area.collidepoint(x, y):
            return self._select(x, y)
        if self.bar.track.collidepoint(x, y):
            self._dragging = True
            self._scrub(x)
        for area, button in self.bar.buttons:
            if button.enabled and area.collidepoint(x, y):
                button.action()
        return True

    def _select(self, x: float, y: float) -> bool:
        """Select what is at a point or, if that is selected already, what lies behind it."""
        density = self.display.density()
        under = probe.entities_under(self.playback.world, *self._view().to_world(x * density, y * density))
        selected = self.playback.selected
        following = under[under.index(selected) + 1 :] if selected in under else []
        entity = next(iter(following + under), None)
        if entity != selected:
            self.playback.select(entity)
            self.entity_card.scroll = 0
            self.world_card.folded = entity is not None
            self._on_right = entity is not None and x < WIDE + 4 * MARGIN  # the cards never cover what was clicked
            self.resource_card.folded |= self._on_right and y < self.resource_card.area.bottom  # it would move there
        return entity is not None

    def _scrub(self, x: float) -> None:
        timeline = self.playback.timeline
        self.playback.go_to(min(self.bar.tick_at(x, timeline), timeline.last))

    def _next_layer(self) -> None:
        self.layer = LAYERS[(LAYERS.index(self.layer) + 1) % len(LAYERS)]

    # Time

    def before_frame(self, seconds: float) -> float:
        self._repeat_in -= min(seconds, REPEAT_EVERY)  # a long frame, such as a rewind's own, is not a held key
        if self._held is not None and self._repeat_in <= 0:
            self._repeat_in = REPEAT_EVERY
            self._held.action()
        try:
            seconds = self.playback.advance(seconds)
        except Exception as error:  # a rewind runs the game's systems, outside the loop's own guard
            if not any(tool.survive(error) for tool in self.game.tools):
                raise
            seconds = 0.0
        self.playback.timing.start()
        return seconds

    def before_tick(self) -> None:
        self.playback.follow()
        self.playback.timeline.note_input()

    def after_tick(self) -> None:
        self.playback.after_tick()
        self.playback.timing.start()

    def after_draw(self, canvas: Canvas) -> None:
        self.playback.timing.stop(DRAWING)

    # Drawing

    @collector_paused()  # the outlines of a crowd would set off full collections
    def draw_over(self, pane: Pane) -> None:
        self.playback.follow()
        self.pen.pane = pane
        playback, world, shapes = self.playback, self.playback.world, Overlay(pane, self._view(), self.pen.cache)
        colliders, contacts = probe.placed_colliders(world), probe.contacts(world)
        if self.layer == "Hash cells":
            shapes.draw_cells(world)
        if self.layer != "No shapes":
            shapes.draw_tiles(world)
            shapes.draw_colliders(colliders)
            shapes.draw_joints(world)
            shapes.draw_contacts(contacts)
        if playback.selected is not None and (chosen := probe.outline_of_entity(world, playback.selected, colliders)):
            shapes.draw_selection(chosen)

        self.bar.draw(self.pen, self.buttons(), playback.timeline)
        self._draw_cards(world_rows(world, probe.count_roles(colliders), len(contacts), playback.timing))

    def _draw_cards(self, rows: list[ReadoutRow]) -> None:
        world, entity, trace = self.playback.world, self.playback.selected, self.playback.trace
        column = pygame.Rect(MARGIN, MARGIN, NARROW if entity is None else WIDE, self.bar.area.top - 2 * MARGIN)
        if self._on_right:
            column.right = self.pen.screen.width - MARGIN
        upper = column if entity is None else pygame.Rect(column.topleft, (column.width, column.height // 2))
        self.world_card.draw(self.pen, f"Tick {world.tick}", f"{self.game.canvas.frame_rate:.0f} fps", rows, upper)
        self._cards = [self.world_card]
        if entity is not None and trace is not None:
            lower = column.clip(column.move(0, self.world_card.area.height + 4))
            rows = entity_rows(world, entity, trace, self._expanded)
            self.entity_card.draw(self.pen, f"Entity {entity}", "last changed by @tick", rows, lower)
            self._cards.append(self.entity_card)
        self._draw_far_cards(column)

    def _draw_far_cards(self, column: pygame.Rect) -> None:
        """The warnings and the resources, in the corner across from the other cards."""
        world, screen = self.playback.world, self.pen.screen.width
        width = max(min(WIDE, screen - column.width - 3 * MARGIN), NARROW // 2)
        space = pygame.Rect(MARGIN if self._on_right else screen - MARGIN - width, MARGIN, width, column.height // 2)
        if warnings := warnings_of(world):
            rows = warning_rows(warnings, lambda line: self.pen.width(line) <= width - 3 * PADDING)
            self.warning_card.draw(self.pen, "Warnings", str(len(warnings)), rows, space)
            self._cards.append(self.warning_card)
            space.top = self.warning_card.area.bottom + 4
        if rows := resource_rows(world, self.playback.resources, self._expanded):
            caption = "last changed by @tick" if width == WIDE else ""
            self.resource_card.draw(self.pen, "Resources", caption, rows, space)
            self._cards.append(self.resource_card)

    def _view(self) -> ScreenTransform:
        scale, viewport = self.display.area().width / self.game.window.size[0], probe.viewport(self.playback.world)
        if viewport is None:
            return ScreenTransform(scale)
        scale /= viewport.scale
        return ScreenTransform(scale * viewport.zoom, scale * viewport.across.pixel(0), scale * viewport.down.pixel(0))

    def _on_picture(self, x: float, y: float) -> tuple[float, float]:
        """In the pointer's units, from the picture's corner."""
        area, density = self.display.area(), self.display.density()
        return x - area.left / density, y - area.top / density
