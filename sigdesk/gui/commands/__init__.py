"""What the examiner can do. Each command asks what it must, then calls a use case in a worker."""
