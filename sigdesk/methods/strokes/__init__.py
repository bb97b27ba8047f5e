"""The default method: learned stroke descriptors, compared after elastic alignment."""
