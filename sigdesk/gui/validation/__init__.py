"""The Validation view."""
