"""Rows as images: their format, the montages that show them, and drawings made to resemble them."""
