"""What the window shows, apart from any widget: the document, its panes and their jobs."""
