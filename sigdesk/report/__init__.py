"""Findings to PDF."""
