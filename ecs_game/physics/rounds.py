"""The rounds of sequential impulses, which are most of the work in a pile.

Each contact in turn gets the impulse that would satisfy it alone. What the rounds read is first copied into
packed arrays, so that it all stays in the processor's cache.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from .body import Body
from .contact import Contact
from .tolerances import JOLT_SPEED, LOPSIDED, SETTLED_SPEED, VELOCITY_ROUNDS

# The places of a contact's terms. Impulses are divided by the contact's mass, which makes them speeds.
NORMAL_X: Final[i64] = 0
NORMAL_Y: Final[i64] = 1
ALLOWED: Final[i64] = 2  # the speed that just closes the gap
FRICTION: Final[i64] = 3
SHARE_OF_A: Final[i64] = 4
PUSH: Final[i64] = 5
GRIP: Final[i64] = 6
TERMS: Final[i64] = 7


@final
class Rounds:
    def __init__(self, contacts: list[Contact], bodies: list[Body], per_second: float) -> None:
        count: i64 = len(contacts)
        self.contacts = contacts
        self.bodies = bodies
        self.velocities = vec[float]([0.0] * (2 * len(bodies) + 2))  # by a body's seat: x, y
        for body in bodies:
            self.velocities[body.seat] = body.velocity_x
            self.velocities[body.seat + 1] = body.velocity_y
        self.seats = vec[i32]([0] * (2 * count))  # by contact: a's, b's
        self.terms = vec[float]([0.0] * (TERMS * count))
        self.lopsided = False  # whether some pair's masses are too uneven for the rounds alone
        self.load(per_second)

    def load(self, per_second: float) -> None:
        """Copy each contact in, and apply the impulse that it ended the tick before with."""
        velocities, seats, terms = self.velocities, self.seats, self.terms
        for number in range(len(seats) >> 1):
            contact = self.contacts[number]
            of_a, of_b = contact.a.inverse_mass, contact.b.inverse_mass
            if max(of_a, of_b) > LOPSIDED * min(of_a, of_b) and of_b > 0.0:
                self.lopsided = True
            contact.mass = 1.0 / (of_a + of_b)
            contact.borne = contact.push
            a, b, at = contact.a.seat, contact.b.seat, TERMS * number
            seats[2 * number] = i32(a)
            seats[2 * number + 1] = i32(b)
            terms[at + NORMAL_X] = contact.normal_x
            terms[at + NORMAL_Y] = contact.normal_y
            terms[at + ALLOWED] = (contact.gap + abs(contact.gap)) * 0.5 * per_second  # `max` would be a branch
            terms[at + FRICTION] = contact.friction
            terms[at + SHARE_OF_A] = of_a / (of_a + of_b)
            terms[at + PUSH] = contact.push * (of_a + of_b)
            terms[at + GRIP] = contact.grip * (of_a + of_b)
            impulse_x = contact.push * contact.normal_x - contact.grip * contact.normal_y
            impulse_y = contact.push * contact.normal_y + contact.grip * contact.normal_x
            velocities[a] += impulse_x * of_a
            velocities[a + 1] += impulse_y * of_a
            velocities[b] -= impulse_x * of_b
            velocities[b + 1] -= impulse_y * of_b

    def run(self) -> bool:
        """Solve, hand the results back, and tell whether some contact was still taking a blow at the end."""
        change = 0.0
        for _ in range(VELOCITY_ROUNDS):
            change = self.one_round()
            if change <= SETTLED_SPEED:
                break
        velocities, terms = self.velocities, self.terms
        for body in self.bodies:
            body.velocity_x = velocities[body.seat]
            body.velocity_y = velocities[body.seat + 1]
        at: i64 = 0
        for contact in self.contacts:
            contact.push = terms[at + PUSH] * contact.mass
            contact.grip = terms[at + GRIP] * contact.mass
            at += TERMS
        return change > JOLT_SPEED

    def one_round(self) -> float:
        """Returns the largest change of speed."""
        velocities, seats, terms = self.velocities, self.seats, self.terms
        largest = 0.0
        for number in range(len(seats) >> 1):
            a, b, at = i64(seats[2 * number]), i64(seats[2 * number + 1]), TERMS * number
            a_x, a_y, b_x, b_y = velocities[a], velocities[a + 1], velocities[b], velocities[b + 1]
            normal_x, normal_y = terms[at + NORMAL_X], terms[at + NORMAL_Y]
            approach = (b_x - a_x) * normal_x + (b_y - a_y) * normal_y
            slip = (b_y - a_y) * normal_x - (b_x - a_x) * normal_y
            push, grip = terms[at + PUSH], terms[at + GRIP]
            more_push = max(approach - terms[at + ALLOWED], -push)
            most_grip = terms[at + FRICTION] * (push + more_push)
            more_grip = min(max(slip, -most_grip - grip), most_grip - grip)
            terms[at + PUSH] = push + more_push
            terms[at + GRIP] = grip + more_grip
            change_x = more_push * normal_x - more_grip * normal_y
            change_y = more_push * normal_y + more_grip * normal_x
            share = terms[at + SHARE_OF_A]
            velocities[a] = a_x + change_x * share
            velocities[a + 1] = a_y + change_y * share
            velocities[b] = b_x - change_x * (1.0 - share)
            velocities[b + 1] = b_y - change_y * (1.0 - share)
            largest = max(largest, abs(more_push) + abs(more_grip))
        return largest
