"""Corpora, protocols and error measures."""
