# Adds a terrain set to the TileSet, saves it as the editor would, and tells how many it now has.
extends SceneTree

func _initialize():
    var tile_set = load("res://assets/atlas.16x16.tres")
    tile_set.add_terrain_set()
    ResourceSaver.save(tile_set)
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(str(tile_set.get_terrain_sets_count()))
    quit()
