"""Path finding on tile layers."""
