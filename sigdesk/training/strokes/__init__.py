"""Trains the stroke descriptor network."""
