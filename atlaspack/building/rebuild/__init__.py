"""What the last build lets this one skip, and what this one records for the next."""
