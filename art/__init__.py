"""The scripts that draw the demos' pictures and synthesise their sounds. `python -m art` runs them all."""
