"""Drawing. `canvas`, `lens`, `sprites` and `viewport` load no pygame until something is drawn."""
