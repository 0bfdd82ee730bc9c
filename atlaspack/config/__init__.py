"""Settings and rules: how they are declared, read, checked and layered."""
