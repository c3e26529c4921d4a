"""The inspector that F3 opens in any window, and the trace that it shares with tests."""
