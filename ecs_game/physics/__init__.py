"""The compiled loops behind movement, collision and spatial queries. docs/architecture.md has the method."""
