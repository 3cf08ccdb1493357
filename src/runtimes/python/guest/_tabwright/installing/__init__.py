"""Does what `pip install -e .` and the common build backends do, without running either."""
