"""File to page to region to clean ink to Signature."""
