"""One atlas from start to end. pipeline.py shows every stage."""
