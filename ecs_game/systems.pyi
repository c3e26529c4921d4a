from systems import *  # noqa: F403
