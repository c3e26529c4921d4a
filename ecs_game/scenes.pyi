from scenes import *  # noqa: F403
