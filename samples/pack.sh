#!/bin/sh
# Build the atlas if it is stale, and say whether it was. Exit code 1 from `check` means stale; 2 is an error.
cd "$(dirname "$0")" || exit 2

atlaspack check --quiet
case $? in
0) echo "The atlas is current." ;;
1) atlaspack build --quiet && echo "The atlas was rebuilt: commit gfx/ and data/." ;;
*) exit 2 ;;
esac
