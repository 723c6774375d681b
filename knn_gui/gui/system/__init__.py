"""Where the window meets the system: the display, Qt's libraries and texts, and faults."""
