"""The inspector that F3 opens in any window."""
