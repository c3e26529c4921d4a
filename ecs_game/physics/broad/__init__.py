"""The broad phase: spatial hashes, and the pairs of shapes whose swept bounding boxes overlap."""
