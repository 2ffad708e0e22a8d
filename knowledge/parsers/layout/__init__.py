"""Recovers reading order and structure from text placed on pages, whether by a PDF or by OCR."""
