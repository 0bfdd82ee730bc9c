"""Stage 7: the disk. The lock, what is stale, and writes that lose nothing."""
