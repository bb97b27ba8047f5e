"""The data behind each plot, drawn by both the window and the report."""
