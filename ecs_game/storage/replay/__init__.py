"""Recording a run, playing it again, and finding where two runs part."""
