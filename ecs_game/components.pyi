from components import *  # noqa: F403
from components import internals as internals
