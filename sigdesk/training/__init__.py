"""Fits what ships in the package. The only code that needs PyTorch."""
