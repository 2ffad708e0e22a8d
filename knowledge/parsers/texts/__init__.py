"""Formats that are text files."""
