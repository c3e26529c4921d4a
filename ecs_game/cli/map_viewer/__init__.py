"""What `ecs-game map` shows: a viewer, or one picture of the whole map."""
