"""Whether a signature is a copy, and whether it can be compared."""

CHECKS_VERSION = "3"
"""Raise it with any change to which signatures are withheld or called copies."""
