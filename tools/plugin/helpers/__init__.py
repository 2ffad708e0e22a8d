"""Conveniences that several tools share."""
