"""General controls and the theme. They know nothing of the registry."""
