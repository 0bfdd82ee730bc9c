# For each run in asked.json, draws its poses from its resource over the background, with smooth filtering.
extends SceneTree

func _initialize():
    var asked = JSON.parse_string(FileAccess.get_file_as_string("res://asked.json"))
    RenderingServer.set_default_clear_color(Color(asked.background))
    await process_frame
    var seen = []
    for run in asked.runs:
        var view = SubViewport.new()
        view.size = Vector2i(asked.width, asked.height)
        view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
        root.add_child(view)
        var textures = load(run.resource).get_meta("frames")
        for pose in run.poses:
            var sprite = Sprite2D.new()
            sprite.texture = textures[pose.name]
            sprite.centered = false
            sprite.position = Vector2(pose.x, pose.y)
            sprite.scale = Vector2.ONE * pose.scale
            sprite.rotation_degrees = pose.degrees
            view.add_child(sprite)
        await RenderingServer.frame_post_draw
        seen.append({"picture": Marshalls.raw_to_base64(view.get_texture().get_image().save_png_to_buffer())})
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()
