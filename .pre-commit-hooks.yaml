# Both run on every commit, since removing a frame makes an atlas stale too. Pass SOURCE and flags as `args`.
- id: atlaspack-check
  name: atlaspack check
  description: Fail if the atlas does not match the art, or if the commit leaves out one of its files.
  entry: atlaspack check --tracked
  language: python
  pass_filenames: false
  always_run: true
- id: atlaspack-build
  name: atlaspack build
  description: Rebuild the atlas if it is stale.
  entry: atlaspack build
  language: python
  pass_filenames: false
  always_run: true
