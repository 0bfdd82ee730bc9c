"""Stage 1: from a folder to its sources, hashed. An up-to-date run needs no other stage."""
