"""The narrow phase: the distance, the manifold and the time of impact of two shapes."""
