"""Setting text, tables and legends on a sheet of a given size."""
