"""Page to regions."""
