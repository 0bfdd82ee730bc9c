"""Stage 2: from sources and rules to frames and sequences. No later stage sees a glob."""
