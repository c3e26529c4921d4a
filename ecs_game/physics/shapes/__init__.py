"""What bodies collide with: the shapes of colliders, and those of tiles."""
