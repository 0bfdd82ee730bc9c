# Runs the manual's lines, saved as panel.gd, and writes how the panel looks and where it puts its content.
extends SceneTree

func _initialize():
    var asked = JSON.parse_string(FileAccess.get_file_as_string("res://asked.json"))
    await process_frame
    var view = SubViewport.new()
    view.size = Vector2i(asked.width, asked.height)
    view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
    view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    root.add_child(view)
    var panel = load("res://panel.gd").new()
    var content = Control.new()
    panel.add_child(content)
    view.add_child(panel)
    panel.size = view.size
    await process_frame
    await RenderingServer.frame_post_draw
    var seen = {
        "picture": Marshalls.raw_to_base64(view.get_texture().get_image().save_png_to_buffer()),
        "content": [content.position.x, content.position.y, content.size.x, content.size.y],
    }
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()
