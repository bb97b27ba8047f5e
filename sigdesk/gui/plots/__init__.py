"""Draws the data of `sigdesk.plots` with pyqtgraph."""
