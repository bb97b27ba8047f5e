"""Whether a signature is a copy, and whether it can be compared."""
