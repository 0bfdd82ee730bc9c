"""From the files' frames to named frames and checked sequences."""
