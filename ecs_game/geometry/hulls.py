"""Convex polygons with a radius, and the gap between two of them.

A circle has one corner, and a capsule or a segment two. The gap comes from the separating axis test: of all the faces
of both, the one that the other lies farthest beyond. Where two corners face each other, it is the distance of those.
"""

from math import sqrt
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from .rounded import NEVER
from .trig import RADIANS, cos_sin

CORNER: Final[i64] = 4  # x, y, and the outward normal of the face that leads to the next corner

# What the normal of a `Separation` belongs to.
FACE_OF_B: Final[i64] = 0
FACE_OF_A: Final[i64] = 1
CORNERS: Final[i64] = 2

# The gap, which is negative for an overlap; the normal from b to a; one of those three; and for a and for b, the place
# in `points` of that face or corner. Where it is a face, the other place is 0.
Separation = tuple[float, float, float, i64, i64, i64]


@final
@mypyc_attr(acyclic=True)
class Hull:
    """`corners` run clockwise on the screen. It turns about the point `center` among them, and `put` places that."""

    def __init__(self, corners: Any, radius: float, center_x: float = 0.0, center_y: float = 0.0) -> None:
        count: i64 = len(corners)
        self.local: Final = vec[float]([0.0] * (CORNER * count))
        self.radius = radius
        self.x = 0.0
        self.y = 0.0
        self.degrees = NEVER
        self.extent = 0.0, 0.0, 0.0, 0.0  # the left, top, right and bottom of the turned corners
        self.reach = 0.0  # from the centre to the farthest corner
        for number in range(count):
            x, y = float(corners[number][0]), float(corners[number][1])
            following = corners[(number + 1) % count]
            along_x, along_y = float(following[0]) - x, float(following[1]) - y
            length, at = max(sqrt(along_x * along_x + along_y * along_y), 1e-100), CORNER * number
            x, y = x - center_x, y - center_y
            self.local[at], self.local[at + 1] = x, y
            self.local[at + 2], self.local[at + 3] = along_y / length, -along_x / length
            self.reach = max(self.reach, sqrt(x * x + y * y))
        self.points: Final = self.local[:]  # as `local`, turned by `degrees`
        self.thickness = radius + least_width(self.local) / 2.0
        self.bluntness = 1.0 if radius > 0.0 else bluntness_of(self.local)
        self.middle_x, self.middle_y, self.inner_radius = inner_circle(self.local)  # of a circle within the corners
        self.inner_x, self.inner_y = self.middle_x, self.middle_y  # turned
        self.put(0.0, 0.0, 0.0)

    def put(self, x: float, y: float, degrees: float) -> "Hull":
        self.x, self.y = x, y
        if degrees != self.degrees:
            local, points, self.degrees = self.local, self.points, degrees
            cosine, sine = cos_sin(degrees)
            self.inner_x = self.middle_x * cosine - self.middle_y * sine
            self.inner_y = self.middle_x * sine + self.middle_y * cosine
            left, top, right, bottom = NEVER, NEVER, -NEVER, -NEVER
            for at in range(0, len(local), CORNER):
                x, y, across, down = local[at], local[at + 1], local[at + 2], local[at + 3]
                x, y = x * cosine - y * sine, x * sine + y * cosine
                points[at], points[at + 1] = x, y
                points[at + 2], points[at + 3] = across * cosine - down * sine, across * sine + down * cosine
                left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
            self.extent = left, top, right, bottom
        return self

    def extent_through(self, degrees: float) -> tuple[float, float, float, float]:
        """An extent that holds the corners as they turn on by this much."""
        left, top, right, bottom = self.extent
        sweep, reach = abs(degrees) * RADIANS * self.reach, self.reach
        return (
            max(left - sweep, -reach),
            max(top - sweep, -reach),
            min(right + sweep, reach),
            min(bottom + sweep, reach),
        )

    def bounds(self, margin: float) -> tuple[float, float, float, float]:
        left, top, right, bottom = self.extent
        margin += self.radius
        return self.x + left - margin, self.y + top - margin, self.x + right + margin, self.y + bottom + margin

    def after(self, at: i64) -> i64:
        return (at + CORNER) * i64(at + CORNER < len(self.points))

    def is_point(self) -> bool:
        return len(self.points) == CORNER


def rounded_box(x: float, y: float, half_width: float, half_height: float, radius: float) -> Hull:
    left, top, right, bottom = x - half_width, y - half_height, x + half_width, y + half_height
    return Hull(without_repeats([(left, top), (right, top), (right, bottom), (left, bottom)]), radius)


def without_repeats(corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
    kept = [
        (x, y)
        for number, (x, y) in enumerate(corners)
        if abs(x - corners[number - 1][0]) + abs(y - corners[number - 1][1]) > 1e-9
    ]
    return kept or corners[:1]


def least_width(points: vec[float]) -> float:
    least = NEVER
    for face in range(0, len(points), CORNER):
        normal_x, normal_y = points[face + 2], points[face + 3]
        least = min(least, points[face] * normal_x + points[face + 1] * normal_y - lowest(points, normal_x, normal_y))
    return least


def bluntness_of(points: vec[float]) -> float:
    """1 if no corner is sharper than a right angle, and towards 0 for a needle."""
    least, before = 1.0, len(points) - CORNER
    for at in range(0, len(points), CORNER):
        least = min(least, 1.0 + points[at + 2] * points[before + 2] + points[at + 3] * points[before + 3])
        before = at
    return sqrt(max(least, 0.0))


def inner_circle(points: vec[float]) -> tuple[float, float, float]:
    x, y, count, radius = 0.0, 0.0, 0.0, NEVER
    for at in range(0, len(points), CORNER):
        x, y, count = x + points[at], y + points[at + 1], count + 1.0
    for at in range(0, len(points), CORNER):
        radius = min(radius, (points[at] - x / count) * points[at + 2] + (points[at + 1] - y / count) * points[at + 3])
    return x / count, y / count, radius - 1e-9


def lowest(points: vec[float], normal_x: float, normal_y: float) -> float:
    """The least that any corner lies along a direction."""
    least = NEVER
    for at in range(0, len(points), CORNER):
        least = min(least, points[at] * normal_x + points[at + 1] * normal_y)
    return least


def beyond_face(owner: Hull, face: i64, other: Hull) -> float:
    """How far all corners of the other lie outside a face."""
    points = owner.points
    normal_x, normal_y = points[face + 2], points[face + 3]
    x, y = other.x - owner.x - points[face], other.y - owner.y - points[face + 1]
    return x * normal_x + y * normal_y + lowest(other.points, normal_x, normal_y)


def best_face(owner: Hull, other: Hull, to_beat: float) -> tuple[float, i64]:
    """The face that the other lies farthest outside, if that is farther than `to_beat`.

    The other's inner circle bounds the gap at each face, so that few are worth testing corner by corner.
    """
    points, x, y = owner.points, other.x - owner.x, other.y - owner.y
    inner_x, inner_y = x + other.inner_x, y + other.inner_y
    likeliest, most, runner_up = i64(0), -NEVER, -NEVER
    for face in range(0, len(points), CORNER):
        bound = (inner_x - points[face]) * points[face + 2] + (inner_y - points[face + 1]) * points[face + 3]
        likeliest += (face - likeliest) * i64(bound > most)  # a sum, as a branch here is a coin toss
        runner_up, most = max(runner_up, min(most, bound)), max(most, bound)
    if most - other.inner_radius <= to_beat:
        return -NEVER, 0
    most, best = beyond_face(owner, likeliest, other), likeliest
    if runner_up - other.inner_radius <= max(most, to_beat):
        return most, best
    for face in range(0, len(points), CORNER):
        bound = (inner_x - points[face]) * points[face + 2] + (inner_y - points[face + 1]) * points[face + 3]
        if bound - other.inner_radius > max(most, to_beat) and face != likeliest:
            gap = beyond_face(owner, face, other)
            if gap > most:
                most, best = gap, face
    return most, best


def facing(points: vec[float], normal_x: float, normal_y: float) -> i64:
    """The face that is turned most nearly against a direction."""
    least, best = NEVER, i64(0)
    for face in range(0, len(points), CORNER):
        cosine = points[face + 2] * normal_x + points[face + 3] * normal_y
        best += (face - best) * i64(cosine < least)
        least = min(least, cosine)
    return best


def separation_of(a: Hull, b: Hull, margin: float = NEVER, bias: float = 1e-9) -> Separation:
    """Beyond `margin`, the true gap may be wider. A face of a has to beat those of b by `bias`."""
    radii = a.radius + b.radius
    if a.is_point() and b.is_point():
        return between_corners(a, 0, b, 0)
    of_b, face_b = (-NEVER, i64(0)) if b.is_point() else best_face(b, a, -NEVER)
    if of_b > margin + radii:
        return along_face(a, b, FACE_OF_B, face_b, of_b)
    of_a, face_a = (-NEVER, i64(0)) if a.is_point() else best_face(a, b, of_b + bias)
    if of_a > of_b + bias:
        own, theirs = corners_beside(a, face_a, b) if -1e-9 < of_a <= margin + radii else (i64(-1), i64(-1))
        return along_face(a, b, FACE_OF_A, face_a, of_a) if own < 0 else between_corners(a, own, b, theirs)
    own, theirs = corners_beside(b, face_b, a) if of_b > -1e-9 else (i64(-1), i64(-1))
    return along_face(a, b, FACE_OF_B, face_b, of_b) if own < 0 else between_corners(a, theirs, b, own)


def along_face(a: Hull, b: Hull, kind: i64, face: i64, beyond: float) -> Separation:
    gap = beyond - a.radius - b.radius
    if kind == FACE_OF_B:
        return gap, b.points[face + 2], b.points[face + 3], kind, 0, face
    return gap, -a.points[face + 2], -a.points[face + 3], kind, face, 0


def between_corners(a: Hull, corner_a: i64, b: Hull, corner_b: i64) -> Separation:
    x = a.x - b.x + a.points[corner_a] - b.points[corner_b]
    y = a.y - b.y + a.points[corner_a + 1] - b.points[corner_b + 1]
    distance = sqrt(x * x + y * y)
    if distance < 1e-100:
        return -a.radius - b.radius, 0.0, -1.0, CORNERS, corner_a, corner_b
    return distance - a.radius - b.radius, x / distance, y / distance, CORNERS, corner_a, corner_b


def corners_beside(owner: Hull, face: i64, other: Hull) -> tuple[i64, i64]:
    """An end of a face and a corner of the other, if those are the nearest points of the two. Otherwise -1."""
    points, theirs, x, y = owner.points, other.points, other.x - owner.x, other.y - owner.y
    along_x, along_y, end = -points[face + 3], points[face + 2], owner.after(face)
    first = facing(theirs, along_y, -along_x)
    second = other.after(first)
    for number in range(2):
        corner, neighbour = (first, second) if number == 0 else (second, first)
        from_x, from_y = x + theirs[corner] - points[face], y + theirs[corner + 1] - points[face + 1]
        own = face
        if from_x * along_x + from_y * along_y >= -1e-9:
            own, from_x, from_y = end, x + theirs[corner] - points[end], y + theirs[corner + 1] - points[end + 1]
            if from_x * along_x + from_y * along_y <= 1e-9:
                continue
        if from_x * (theirs[neighbour] - theirs[corner]) + from_y * (theirs[neighbour + 1] - theirs[corner + 1]) >= 0.0:
            return own, corner
    return -1, -1


# The x and y of a point on b's surface, and the gap there; twice, in order along the normal turned clockwise.
# With one point the two are equal, and with none the gaps are NEVER.
Points = tuple[float, float, float, float, float, float]


def points_of(a: Hull, b: Hull, separation: Separation) -> Points:
    """Where two hulls touch, or would: a corner, or the ends of the stretch over which two faces lie opposite."""
    gap, normal_x, normal_y, kind, of_a, of_b = separation
    if kind == CORNERS or b.is_point():
        x, y = b.x + b.points[of_b] + normal_x * b.radius, b.y + b.points[of_b + 1] + normal_y * b.radius
        return x, y, gap, x, y, gap
    if kind == FACE_OF_B:
        return clipped(b, of_b, a, False)
    first_x, first_y, first_gap, second_x, second_y, second_gap = clipped(a, of_a, b, True)
    return second_x, second_y, second_gap, first_x, first_y, first_gap


def clipped(owner: Hull, face: i64, other: Hull, on_other: bool) -> Points:
    """The other's nearest face, cut to the length of this one."""
    points, theirs, end = owner.points, other.points, owner.after(face)
    normal_x, normal_y, start_x, start_y = points[face + 2], points[face + 3], points[face], points[face + 1]
    length = (points[end + 1] - start_y) * normal_x - (points[end] - start_x) * normal_y
    second = facing(theirs, normal_x, normal_y)  # it runs the other way
    first = other.after(second)
    x, y = other.x - owner.x - start_x, other.y - owner.y - start_y
    first_x, first_y, second_x, second_y = (
        x + theirs[first],
        y + theirs[first + 1],
        x + theirs[second],
        y + theirs[second + 1],
    )
    low, high = first_y * normal_x - first_x * normal_y, second_y * normal_x - second_x * normal_y
    low_gap, high_gap = first_x * normal_x + first_y * normal_y, second_x * normal_x + second_y * normal_y
    if high < -1e-6 or low > length + 1e-6:
        return 0.0, 0.0, NEVER, 0.0, 0.0, NEVER
    if high - low > 1e-9:
        slope, cut_low, cut_high = (high_gap - low_gap) / (high - low), max(low, 0.0), min(high, length)
        low, high, low_gap, high_gap = (
            cut_low,
            cut_high,
            low_gap + (cut_low - low) * slope,
            high_gap + (cut_high - high) * slope,
        )
    low_out, high_out = (low_gap - other.radius, high_gap - other.radius) if on_other else (owner.radius, owner.radius)
    x, y, radii = owner.x + start_x, owner.y + start_y, owner.radius + other.radius
    first_x, first_y = x - normal_y * low + normal_x * low_out, y + normal_x * low + normal_y * low_out
    second_x, second_y = x - normal_y * high + normal_x * high_out, y + normal_x * high + normal_y * high_out
    return first_x, first_y, low_gap - radii, second_x, second_y, high_gap - radii


def middle_point(points: Points, margin: float) -> tuple[float, float]:
    """Between the two points if their gaps are within a margin of each other, or else the deeper one."""
    first_x, first_y, first_gap, second_x, second_y, second_gap = points
    if abs(first_gap - second_gap) <= margin:
        return (first_x + second_x) / 2.0, (first_y + second_y) / 2.0
    return (first_x, first_y) if first_gap < second_gap else (second_x, second_y)


def gap_to_point(hull: Hull, x: float, y: float) -> float:
    points, x, y = hull.points, x - hull.x, y - hull.y
    beyond, face = -NEVER, i64(0)
    for at in range(0, len(points), CORNER):
        gap = (x - points[at]) * points[at + 2] + (y - points[at + 1]) * points[at + 3]
        if gap > beyond:
            beyond, face = gap, at
    if beyond < 0.0 and len(points) > 2 * CORNER:
        return beyond - hull.radius
    end, x, y = hull.after(face), x - points[face], y - points[face + 1]
    edge_x, edge_y = points[end] - points[face], points[end + 1] - points[face + 1]
    share = min(max((x * edge_x + y * edge_y) / (edge_x * edge_x + edge_y * edge_y + 1e-100), 0.0), 1.0)
    x, y = x - edge_x * share, y - edge_y * share
    return sqrt(x * x + y * y) - hull.radius


def holds_point(hull: Hull, x: float, y: float) -> bool:
    """The edge counts, so that no point falls between the pieces of a polygon."""
    return hull.thickness > 1e-9 and gap_to_point(hull, x, y) <= 1e-9
