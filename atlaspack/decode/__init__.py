"""Stage 3: from frame sources to distinct, trimmed sprites, on all cores."""
