"""--pieces: cut sprites into rectangles, leave out what is transparent, and store what repeats once."""
