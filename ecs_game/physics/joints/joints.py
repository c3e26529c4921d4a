"""The joints of one world, kept in step with their components."""

from typing import Any, Final, final

from ...core.fields import Listener, Mailbox, MutableVector
from ...core.store import entities_with, next_entity_id
from ..body import Body
from ..data import JointData
from ..keys import KeyTable
from ..rotor import rotated
from ..rules import key_of
from ..space import Space
from .constraint import Binding, Constraint
from .direct import JointGroup, direct_groups
from .reading import bind, read_settings, refusal, signature_of

Anchors = tuple[int, tuple[float, float], tuple[float, float]]


@final
class Joints:
    def __init__(self, space: Space, bindings: dict[int, Binding]) -> None:
        self.space: Final = space
        self.bindings: Final = bindings  # the contact cache's
        self.watcher: Final = space.store.watch(space.types.joints)
        self.ground: Final = Body(0, MutableVector())  # stands for the world
        self.known: Final[dict[int, Constraint]] = {}
        self.ordered: list[Constraint] = []  # by entity
        self.groups: list[JointGroup] = []
        self.mailbox: Final = Mailbox()
        self.listeners: Final[dict[int, tuple[Listener, JointData]]] = {}
        self.is_rearranged = False

    def __del__(self) -> None:
        for listener, data in self.listeners.values():
            listener.unsubscribe(data)

    def sync(self) -> None:
        """Take in new, edited and removed joints, and despawn those that have lost a body. That changes the state."""
        space = self.space
        if not (self.ordered or self.watcher.has_news()):
            return
        previous = space.store.begin_write()
        try:
            for entity in self.changed():
                self.read(entity)
        except BaseException:
            self.watcher.everything = True  # so that mending the component is enough to carry on
            raise
        finally:
            space.store.leave(previous)
            if self.is_rearranged:
                self.arrange()

    def changed(self) -> list[int]:
        entities: set[int] = set()
        entities.update(self.watcher.changed)
        entities.update(self.mailbox.edited)
        self.mailbox.edited.clear()
        if self.watcher.everything:
            entities.update(self.bindings)
            for kind in self.space.types.joints:
                entities.update(entities_with(kind))
        self.watcher.changed.clear()
        self.watcher.everything = False
        if self.space.are_joints_stale:
            self.space.are_joints_stale, self.is_rearranged = False, True
            for joint in self.ordered:
                if joint.drag is not None or not (joint.a.alive and joint.b.alive):
                    entities.add(int(joint.entity))
        return sorted(entities)

    def read(self, entity: int) -> None:
        space, former = self.space, self.known.get(entity)
        found = [each for kind in space.types.joints if (each := space.store.try_get(entity, kind)) is not None]
        if len(found) > 1:
            raise ValueError(f"Entity {entity} has {len(found)} joints. Give each joint an entity of its own.")
        joint = self.joint_of(entity, found[0]) if found else None
        self.listen(entity, None if joint is None else joint.data)
        if joint is None:
            self.known.pop(entity, None)
            self.bindings.pop(entity, None)
            if found:
                space.store.despawn(entity)
        else:
            self.known[entity], self.bindings[entity] = joint, joint.binding
            space.disturb_ends(joint)
        if former is not None:
            space.disturb_ends(former)
        if former is not None and joint is not None and is_alike(former, joint) and not self.is_rearranged:
            former.take_settings(joint)  # as when a game works a motor: all that is built on it still holds
            self.known[entity] = former
        elif former is not None or joint is not None:
            self.is_rearranged = True

    def listen(self, entity: int, data: JointData | None) -> None:
        if entity in self.listeners:
            listener, former = self.listeners.pop(entity)
            listener.unsubscribe(former)
        if data is not None:
            listener = Listener(entity, self.mailbox)
            listener.subscribe(data)
            self.listeners[entity] = listener, data

    def joint_of(self, entity: int, data: Any) -> Constraint | None:
        """None if one of its bodies is gone."""
        binding = self.bindings.get(entity)
        a = self.body_of(entity, data, "a", binding is None)
        b = self.ground if data.b is None else self.body_of(entity, data, "b", binding is None)
        if a is None or b is None:
            return None
        if a is b:
            raise refusal(entity, data, f" has entity {data.a} at both ends. Give another as b, or None for the world.")
        if binding is None or binding.signature != signature_of(entity, data):
            binding = bind(entity, data, a, b)
        joint = Constraint(entity, data, a, b, binding)
        read_settings(joint)
        return joint

    def body_of(self, entity: int, data: JointData, end: str, is_new: bool) -> Body | None:
        other = getattr(data, end)
        if not isinstance(other, int) or isinstance(other, bool) or not 0 < other < next_entity_id():
            raise refusal(entity, data, f".{end} is {other!r}. Give the id that spawn() returned.")
        body = self.space.bodies.get(other)
        if body is None and is_new and self.space.store.alive(other):
            way_out = "Give it a Position and a Collider" + (", or leave b out for the world." if end == "b" else ".")
            raise refusal(entity, data, f".{end} is entity {other}, which is not a body. {way_out}")
        return body

    def arrange(self) -> None:
        space, self.is_rearranged = self.space, False
        for joint in self.ordered:
            joint.a.is_jointed = joint.b.is_jointed = False
        self.ordered = [self.known[entity] for entity in sorted(self.known)]
        space.joints_of, space.joined = {}, KeyTable(len(self.ordered))
        for joint in self.ordered:
            for body in (joint.a, joint.b):
                body.is_jointed = True
                space.joints_of.setdefault(int(body.entity), []).append(joint)
            if not joint.collide:
                space.joined.add(key_of(joint.a, joint.b))
        self.groups = direct_groups(self.ordered, space.joints_of)

    def anchors(self) -> list[Anchors]:
        """Each joint's entity, and where its anchors on a and on b are. It changes nothing."""
        found: list[Anchors] = []
        for joint in self.ordered:
            if joint.a.alive and joint.b.alive:
                on_a, on_b = (
                    place_on(joint.a, joint.binding.a_x, joint.binding.a_y),
                    place_on(joint.b, joint.binding.b_x, joint.binding.b_y),
                )
                found.append(
                    (int(joint.entity), on_a, on_b if joint.drag is None else (joint.target_x, joint.target_y))
                )
        return found


def is_alike(former: Constraint, joint: Constraint) -> bool:
    """Whether the two differ only in what the iterative solver reads."""
    is_same = former.data is joint.data and former.binding is joint.binding and former.collide == joint.collide
    return is_same and former.a is joint.a and former.b is joint.b and former.rigid_slots() == joint.rigid_slots()


def place_on(body: Body, x: float, y: float) -> tuple[float, float]:
    x, y = rotated(x, y, body.placement()[2])
    return body.position.x + x, body.position.y + y
