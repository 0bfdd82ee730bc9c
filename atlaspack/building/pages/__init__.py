"""From drawn pages to the files that hold them."""
