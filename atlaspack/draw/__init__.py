"""Stage 5: from a layout to pages. A page is drawn in bands, so it is never in memory whole."""
