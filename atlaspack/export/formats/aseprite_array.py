"""The JSON of Aseprite's sheet export with the frames in a list, which most of its importers expect."""

from functools import partial

from atlaspack.export.formats import aseprite

FORMAT = aseprite.FORMAT._replace(write=partial(aseprite.write_sheet, arrange=list))
