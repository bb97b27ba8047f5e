"""Synthetic writers, pens, scanners and pages, for training, validation, tests and the demo."""
