"""Stage 7: the finished atlas to text. Exporters do no I/O."""
