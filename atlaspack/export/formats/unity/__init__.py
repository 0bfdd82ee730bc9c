"""Unity's formats: its own assets, and the .tpsheet of the TexturePacker Importer."""
