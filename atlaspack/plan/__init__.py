"""Stage 2: from sources and rules to frames and sequences. No later stage sees a glob.

`make.make_plan` is the entry. `files/` opens each source and cuts it into clips, `names/` reads the paths,
and `sequences/` joins the clips, applies the [[sequences]] rules and names the frames.
"""
