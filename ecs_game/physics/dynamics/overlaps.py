"""Takes overlap out of the paths, not the velocities, so that it adds no energy."""

from ..narrow.contact import ContactPair
from ..rules import is_mutual
from ..tolerances import OVERLAP_PASSES, RESTING_DEPTH
from .impulses import inverse_masses
from .step import Step


def push_apart(step: Step) -> None:
    """Bend the paths so that they end clear of each other. What cannot be pushed has the last word."""
    contacts = step.supports + step.weightless
    for _pass in range(OVERLAP_PASSES):
        bent = False
        for contact in contacts:
            if clear_overlap(contact):
                bent = True
        if not bent:
            return
    for contact in contacts:
        if not is_mutual(contact.a, contact.b):
            clear_overlap(contact)


def clear_overlap(contact: ContactPair) -> bool:
    depth = contact.closing() - contact.gap - (RESTING_DEPTH if is_mutual(contact.a, contact.b) else 0.0)
    if depth <= 1e-12:
        return False
    of_a, of_b = inverse_masses(contact)
    part_paths(contact, depth, of_a / (of_a + of_b))
    return True


def part_paths(contact: ContactPair, distance: float, share_of_a: float) -> None:
    a, b = contact.a.body, contact.b.body
    a.move_x += contact.normal_x * distance * share_of_a
    a.move_y += contact.normal_y * distance * share_of_a
    b.move_x -= contact.normal_x * distance * (1.0 - share_of_a)
    b.move_y -= contact.normal_y * distance * (1.0 - share_of_a)
