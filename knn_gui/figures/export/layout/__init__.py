"""Setting text, tables, legends and ticks on a sheet of a given size."""
