"""Each picture in docs/images comes from a function here, which runs the real framework."""

from . import demos, gallery, guides, pipeline, windows

PICTURES = gallery.PICTURES | guides.PICTURES | windows.PICTURES | pipeline.PICTURES | demos.PICTURES
