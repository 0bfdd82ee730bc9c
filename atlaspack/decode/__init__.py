"""Stage 3: from pictures' recipes to distinct, trimmed sprites, on all cores."""
