"""How much input atlaspack takes before it refuses."""

MAX_SIDE = 16_384
MAX_FRAMES_IN_FILE = 10_000
MAX_FRAMES = 200_000
MAX_PIXELS = 2_000_000_000
MAX_CONFIG_BYTES = 16 * 1024 * 1024
