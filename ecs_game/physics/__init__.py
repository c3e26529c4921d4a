"""The compiled loops behind movement, collision and spatial queries. docs/pipeline.md has the methods."""
