"""Reads the maps of the Tiled editor. XML is first put in the form of the JSON syntax, so one reader serves both."""
