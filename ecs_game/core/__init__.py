"""The entity store, the schedule, events and state capture."""
