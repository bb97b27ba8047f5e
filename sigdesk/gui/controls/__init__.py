"""General controls and the theme. None of them reads or writes the registry."""
