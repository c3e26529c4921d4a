"""What the built-in systems may do with the components' private parts. Games do not: none of this is public."""

from .animation import advance_clip
from .emitter import advance_particles, looks_of, new_particle, take_owed
from .timer import check_timer
from .tween import changes_of

__all__ = ["advance_clip", "advance_particles", "changes_of", "check_timer", "looks_of", "new_particle", "take_owed"]
