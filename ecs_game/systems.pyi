from systems import *  # noqa: F403
from systems import tiled_map as tiled_map
