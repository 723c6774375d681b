"""What the window reads and keeps on disk: scenes, recovery copies and preferences."""
