"""The limits of a map. Each is far above real maps, and stops a small file from taking all the memory."""

MOST_CELLS = 2**27  # in all layers together: 32 layers of 2,048 x 2,048
LARGEST_IMAGE = 16384  # pixels a side
LARGEST_TILE = 8192  # pixels a side
LARGEST_NUMBER = 10**9  # any place, offset or size
MOST_PARTS = 2_000_000  # objects, shapes, corners, properties and frames, counted each time they are inherited
MOST_NESTED_TEMPLATES = 16
