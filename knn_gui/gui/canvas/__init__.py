"""The picture in the window, and what the pointer does to it."""
