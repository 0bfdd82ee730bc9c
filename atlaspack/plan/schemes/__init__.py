"""Naming schemes that the built-in reading gets wrong, found by looking at all the names together.

Nothing here changes a reading or looks at pixels. A build turns a scheme into a note, and `init` into a rule.
"""
