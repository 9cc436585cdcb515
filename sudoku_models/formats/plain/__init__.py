"""Plain text: puzzle lines, grids and tables, with or without titles, borders and maps."""
