"""The commands beside build and check. They return results, and the command line prints them."""
