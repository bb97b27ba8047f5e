"""Region to clean ink."""
