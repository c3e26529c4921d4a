"""Drawing. `animation`, `camera`, `canvas`, `lens`, `sprites` and `viewport` import without pygame."""
