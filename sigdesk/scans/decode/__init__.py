"""File to page."""

DECODING_VERSION = "2"
"""Raise it with any change to the pixels that a file gives."""
