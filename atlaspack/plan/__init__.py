"""Stage 2: from sources and rules to frames and sequences. No later stage sees a glob.

`make.make_plan` is the entry. `read_files` takes each source through `opened_files`, `file_frames` and
`clips`. `assemble` groups the clips into drafts, applies the [[sequences]] rules and names the frames.
"""
