"""Every threshold of the physics, with its unit and what changing it breaks."""

from typing import Final

from mypy_extensions import i64, u8

# Pixels. An overlap this shallow is rounding, not a collision. Smaller, and bodies far from the origin catch
# on seams; larger, and a body can clip a corner.
SKIN: Final = 0.001

# Pixels. The least radius or half size of a dynamic body. At SKIN or below, a point slips between abutting boxes.
LEAST_REACH: Final = 0.005

# Pixels. A contact lasts while the gap is no wider. Smaller, and resting contacts flicker; larger, and bodies
# count as touching across a visible gap.
CONTACT_MARGIN: Final = 0.1

# Pixels. Two dynamic bodies may stay this deep in each other with no load. At 0 a pile never stops shuffling.
RESTING_DEPTH: Final = 0.02

# Pixels. SKIN for two dynamic boxes. Below RESTING_DEPTH, a box sliding over a row of crates catches on them.
CRATE_SKIN: Final = 0.05

# Pixels. SKIN where a body turns. Below the depth of a loaded contact, a crate sliding over others catches on them.
TURNING_SKIN: Final = 0.2

# Pixels. A turning body may sink this deep into a wall within a tick before that is an impact, or half its thickness
# if that is less. Smaller, and one that pivots on a corner is stopped again and again.
TURNING_DEPTH: Final = 0.5

# The share of the thinner one's half size by which two dynamic bodies can move past each other in a tick and still
# be slow. The solver takes slow meetings. Larger, and one can end beyond the other's middle; smaller, and a crowd
# fills the impact queue.
SLOW_SHARE: Final = 1.0

# Pixels. A knock-on impact that would sink no deeper is left to the next tick's solver. At 0 every nudge would
# ripple through a whole pile.
SHALLOW_IMPACT: Final = 0.5

# Ticks of a body's acceleration. Slower than that much speed, it stops bouncing. Below 1 it never comes to
# rest; a fixed speed instead would drain an elastic gas.
REST_TICKS: Final = 2.0

# Impacts in one tick after which a body stops short. A kinematic collider may shove it as often again;
# after that it is being crushed, and stays where it is.
BOUNCE_LIMIT: Final[u8] = 16

# The solver's steps in a tick. Fewer make deep piles spongy; each costs a quarter of the solver's time.
SUBSTEPS: Final[i64] = 4

# A soft contact is a spring that would swing this often in a sub-step. Higher, and piles tremble; lower, and they sag.
SPRING_CYCLES: Final = 0.25

# Of that spring, where 1 is just enough not to swing. Lower, and piles spring back after a blow.
DAMPING_RATIO: Final = 10.0

# The same two where a body turns. Nothing cuts those warm starts, so from 0.22 cycles a deep pile never stops bouncing:
# the springs are then stiffer than two passes in a sub-step can follow.
TURNING_CYCLES: Final = 0.2
TURNING_DAMPING: Final = 5.0

# Ticks of acceleration. A warm start that would give an island's bodies more speed than that is cut. Near 1, a pile
# that has just landed is dropped again and again; larger, and bodies jump when a heavy load is taken off.
UNBALANCE: Final = 3.5

# The most iterations for bodies that press only on what they cannot push. More matter only in a sharp corner.
RIGID_ITERATIONS: Final[i64] = 10

# Pixels a second. Those iterations end early once no contact changes by more.
SETTLED_SPEED: Final = 1e-7

# The most passes that push overlapping bodies apart in a tick. Fewer leave a body in a corner sunk for longer.
OVERLAP_PASSES: Final[i64] = 3

# The share of a joint's error that a sub-step corrects. Higher, and a net trembles; lower, and it stretches.
JOINT_BIAS: Final = 0.2

# The share of its load that a joint lets go in an iteration. Below a third of the above, a large net blows up.
JOINT_GIVE: Final = 0.08

# Pixels a second. A joint's error is corrected no faster, as when one of its bodies has been teleported.
JOINT_SPEED: Final = 1200.0

# Ticks between two looks for islands that can sleep. Fewer, and a ball that is about to roll off a peak is frozen.
SLEEP_INTERVAL: Final[i64] = 30

# Pixels a second, and pixels between two looks. Bodies that press on each other sleep if they stay below both.
# Larger, and the stop can be seen.
SLEEP_SPEED: Final = 0.5
SLEEP_DISTANCE: Final = 0.05

# The least upward share of a floor's normal: a little under that of 45 degrees. Anything steeper is a wall.
FLOOR_COSINE: Final = 0.7

# Pixels. A character follows a floor that drops by this much more than a slope would. Below 0.25, it loses a
# platform that falls freely.
STEP_DOWN: Final = 0.5

# Of any coordinate, size, speed or acceleration. Here a float's step is an eighth of SKIN.
LIMIT: Final = 1e12
