"""The two papers' methods."""
