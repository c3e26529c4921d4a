"""Every threshold of the physics, with its unit and what changing it breaks."""

from typing import Final

from mypy_extensions import i64

# Pixels. An overlap this shallow is rounding, not a collision. Smaller, and bodies far from the origin catch
# on seams; larger, and a body can clip a corner.
SKIN: Final = 0.001

# Pixels. The least radius or half size of a dynamic body. At SKIN or below, a point slips between abutting boxes.
LEAST_REACH: Final = 0.005

# Pixels. A contact lasts while the gap is no wider. Smaller, and resting contacts flicker; larger, and bodies
# count as touching across a visible gap.
CONTACT_MARGIN: Final = 0.1

# Pixels. Two dynamic bodies may stay this deep in each other. At 0 a pile never stops shuffling.
RESTING_DEPTH: Final = 0.02

# The share of their overlap that two bodies wedged in a pile lose in a tick. Near 1, the shoves break the contacts
# around them and a deep pile boils for ever; smaller, and a pile is slower to regain its height.
WEDGE_EASING: Final = 0.25

# Pixels. SKIN for two dynamic boxes. Below RESTING_DEPTH, a box sliding over a row of crates catches on them.
CRATE_SKIN: Final = 0.05

# Pixels. Two dynamic bodies that already rest on each other may close by this much in a tick before it is
# treated as an impact. At 0 every nudge would ripple through a whole pile.
GIVE: Final = 0.5

# Ticks of a body's acceleration. Slower than that much speed, it stops bouncing. Below 1 it never comes to
# rest; a fixed speed instead would drain an elastic gas.
REST_TICKS: Final = 2.0

# Impacts in one tick after which a body stops short. A kinematic collider may shove it as often again;
# after that it is being crushed, and stays where it is.
BOUNCE_LIMIT: Final[i64] = 16

# Rounds of the resting-contact solver. Fewer make tall piles spongy; more cost time until a pile has settled.
VELOCITY_ROUNDS: Final[i64] = 10
POSITION_ROUNDS: Final[i64] = 3

# Pixels a second. The velocity rounds end early once no contact changes by more.
SETTLED_SPEED: Final = 1e-7

# Pixels a second. A contact that still changes by more in the last round is taking a blow, not bearing a weight.
# Smaller, and piles are slower to firm up; larger, and bodies with no bounce spring back from a pile-up.
JOLT_SPEED: Final = 2.0

# A ratio of masses. Beyond it the rounds alone cannot hold the heavier body off, and the lighter is braced.
LOPSIDED: Final = 3.0

# Passes that hand bracing on from body to body: at least this many light bodies in a row hold off a heavy one.
BRACING_ROUNDS: Final[i64] = 4

# The least upward share of a floor's normal: a little under that of 45 degrees. Anything steeper is a wall.
FLOOR_COSINE: Final = 0.7

# Pixels. A walker follows a floor that drops by this much more than a slope would. Below 0.25, it loses a
# platform that falls freely.
STEP_DOWN: Final = 0.5

# Of any coordinate, size, speed or acceleration. Here a float's step is an eighth of SKIN.
LIMIT: Final = 1e12
