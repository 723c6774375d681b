"""What is asked of an export, checked: the same for the command line, Python and the dialog."""
