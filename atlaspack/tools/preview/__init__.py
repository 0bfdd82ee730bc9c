"""The preview: an atlas built in memory, and shown by one HTML file that needs nothing else."""
