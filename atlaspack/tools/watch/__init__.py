"""Building after each change, and serving a preview that follows the builds."""
