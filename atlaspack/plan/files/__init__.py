"""From each source file and its rules to its frames."""
