"""The kinds of page, and which of them make up a file."""
