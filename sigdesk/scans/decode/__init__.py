"""File to page."""
