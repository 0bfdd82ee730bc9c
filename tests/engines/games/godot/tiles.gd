# Draws the map in level.tscn at each zoom with smooth filtering. If there is none yet, it first paints one,
# beginning with the manual's lines in ground.gd, and saves it as the editor would.
extends SceneTree

func _initialize():
    var asked = JSON.parse_string(FileAccess.get_file_as_string("res://asked.json"))
    RenderingServer.set_default_clear_color(Color(asked.background))
    await process_frame
    var seen = {"pictures": []}
    if not FileAccess.file_exists("res://level.tscn"):
        seen.first = paint(asked.cells)
    for zoom in asked.zooms:
        var view = SubViewport.new()
        view.size = Vector2i(asked.width, asked.height)
        view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
        root.add_child(view)
        var layer = load("res://level.tscn").instantiate()
        layer.scale = Vector2.ONE * zoom
        layer.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
        view.add_child(layer)
        await RenderingServer.frame_post_draw
        seen.pictures.append(Marshalls.raw_to_base64(view.get_texture().get_image().save_png_to_buffer()))
        var source = layer.tile_set.get_source(layer.get_cell_source_id(Vector2i.ZERO))
        seen.has_normal_map = source.texture is CanvasTexture and source.texture.normal_texture != null
        if layer.tile_set.get_physics_layers_count():
            var corners = layer.get_cell_tile_data(Vector2i.ZERO).get_collision_polygon_points(0, 0)
            seen.collision = Array(corners).map(func(corner): return [corner.x, corner.y])
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()

func paint(cells):
    var manual = load("res://ground.gd").new()
    root.add_child(manual)
    var first = manual.get_cell_atlas_coords(Vector2i.ZERO)
    var layer = TileMapLayer.new()
    layer.tile_set = manual.tile_set
    for cell in cells:
        layer.set_cell(Vector2i(cell[0], cell[1]), manual.get_cell_source_id(Vector2i.ZERO), Vector2i(cell[2], cell[3]))
    var scene = PackedScene.new()
    scene.pack(layer)
    ResourceSaver.save(scene, "res://level.tscn")
    layer.free()
    manual.free()
    return [first.x, first.y]
