"""Decision regions as pixels for a screen, or as shapes for a vector file."""
