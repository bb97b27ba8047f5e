"""Trains the network that tells handwriting from print and finds signatures on a page."""
