"""What every view shares: the open registry, its state, and the workers that read and write it."""
