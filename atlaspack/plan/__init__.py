"""Stage 2: from sources and rules to frames and sequences. No later stage sees a glob.

`make.make_plan` is the entry. `read_files` gives clips, and `assemble` groups them into drafts, applies the
[[sequences]] rules and names the frames.
"""
