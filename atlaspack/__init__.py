"""A sprite atlas packer that understands animations."""

__version__ = "1.0.0"
