"""Stage 8: the disk. The lock, what differs from it, and writes that lose nothing."""
