"""Each engine on a `Rig`."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from ..layouts import DT
from ..rigs import FRICTION, GRAVITY, Pose, Rig
from ..workload import OURS
from . import PYMUNK


class Running(NamedTuple):
    step: Callable[[], object]
    poses: Callable[[], list[Pose]]


def start_rig(name: str, rig: Rig) -> Running:
    return ours(rig) if name == OURS else chipmunk(rig, name == "pymunk hash") if name in PYMUNK else box2d(rig)


def ours(rig: Rig) -> Running:
    from ecs_game import World
    from ecs_game.components import Acceleration, AngularVelocity, Collider, HingeJoint, Position, Rotation, Velocity
    from ecs_game.systems import add_standard_systems

    world, entities = World(), []
    add_standard_systems(world)
    for x, y, corners, radius, velocity in rig.solids:
        collider = (
            Collider.polygon(corners, friction=FRICTION) if corners else Collider.circle(radius, friction=FRICTION)
        )
        motion = Velocity(*velocity), Acceleration(0, GRAVITY), Rotation(), AngularVelocity()
        entities.append(world.spawn(Position(x, y), collider, *motion))
    staves = Collider.compound(map(Collider.polygon, rig.frame), kinematic=True)
    frame = world.spawn(Position(), Velocity(), AngularVelocity(math.degrees(rig.spin)), staves)
    for a, b, place in rig.hinges:
        world.spawn(HingeJoint(entities[a], frame if b < 0 else entities[b], at=place))

    def poses() -> list[Pose]:
        placed = [(world.get(entity, Position), world.get(entity, Rotation)) for entity in entities]
        return [(at.x, at.y, math.radians(rotation.degrees)) for at, rotation in placed]

    return Running(world.step, poses)


def chipmunk(rig: Rig, hashed: bool) -> Running:
    import pymunk

    space, bodies, frame = pymunk.Space(), [], pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    space.gravity, frame.angular_velocity = (0, GRAVITY), rig.spin
    if hashed:
        space.use_spatial_hash(30, 10 * len(rig.solids))
    shapes: list[pymunk.Shape] = [pymunk.Poly(frame, corners) for corners in rig.frame]
    for x, y, corners, radius, velocity in rig.solids:
        bodies.append(body := pymunk.Body(1, pymunk.moment_for_poly(1, corners) if corners else radius * radius / 2))
        body.position, body.velocity = (x, y), velocity
        shapes.append(pymunk.Poly(body, corners) if corners else pymunk.Circle(body, radius))
    for shape in shapes:
        shape.friction = math.sqrt(FRICTION)  # pymunk multiplies those of a pair
    space.add(frame, *bodies, *shapes)
    for a, b, place in rig.hinges:
        space.add(hinge := pymunk.PivotJoint(bodies[a], frame if b < 0 else bodies[b], place))
        hinge.collide_bodies = False
    return Running(lambda: space.step(DT), lambda: [(*body.position, body.angle) for body in bodies])


def box2d(rig: Rig) -> Running:
    import pyb2d3  # type: ignore[import-untyped]

    from .box2d import METRE, SUB_STEPS

    def metres(point: tuple[float, float]) -> tuple[float, float]:
        return point[0] / METRE, point[1] / METRE

    def give_shape(body: Any, corners: list[tuple[float, float]], radius: float = 0.0) -> None:
        shape = pyb2d3.polygon(points=[*map(metres, corners)]) if corners else pyb2d3.circle(radius=radius / METRE)
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        area = sum(a[0] * b[1] - a[1] * b[0] for a, b in edges) / 2 if corners else math.pi * radius * radius
        body.create_shape(pyb2d3.shape_def(material=material, density=METRE * METRE / abs(area)), shape)

    world, bodies = pyb2d3.World(gravity=(0, GRAVITY / METRE)), []
    world.sleeping_enabled, material = False, pyb2d3.surface_material(friction=FRICTION)
    frame = world.create_kinematic_body(angular_velocity=rig.spin)
    for corners in rig.frame:
        give_shape(frame, corners)
    for x, y, corners, radius, velocity in rig.solids:
        bodies.append(world.create_dynamic_body(position=metres((x, y)), linear_velocity=metres(velocity)))
        give_shape(bodies[-1], corners, radius)
    for a, b, place in rig.hinges:
        first, second = bodies[a], frame if b < 0 else bodies[b]
        on_a, on_b = first.local_point(metres(place)), second.local_point(metres(place))
        world.create_revolute_joint(body_a=first, body_b=second, local_anchor_a=on_a, local_anchor_b=on_b)

    def poses() -> list[Pose]:
        return [(body.position.x * METRE, body.position.y * METRE, body.angle) for body in bodies]

    return Running(lambda: world.step(DT, SUB_STEPS), poses)
