"""The stored formats: saves and replays."""
