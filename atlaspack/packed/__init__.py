"""Reading an atlas that is already packed, for `unpack` and for `frames_from`. It starts in metadata.py."""
