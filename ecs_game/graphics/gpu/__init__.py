"""The GPU back end, on the renderer of SDL."""
