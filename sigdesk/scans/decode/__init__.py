"""File to page."""

DECODING_VERSION = "1"
"""Raise it with any change to the pixels that a file gives."""
