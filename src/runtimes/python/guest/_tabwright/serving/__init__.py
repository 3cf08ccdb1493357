"""The parts of the preview's web server."""
