"""Images side by side. One layout and one painter serve the window and figures."""
