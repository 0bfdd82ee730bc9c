"""The exit codes, which scripts depend on."""

DONE = 0
STALE = 1
FAILED = 2
INTERRUPTED = 130
