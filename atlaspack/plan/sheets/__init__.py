"""Where a sheet is cut: by a grid, by a size in its name, or as its pixels show."""
