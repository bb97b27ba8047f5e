"""Signature to vector: the descriptors of the two papers."""
