# Runs the manual's lines, saved as hero.gd, and writes what they drew and played to seen.json.
# With --fixed-fps 10000, ten ticks are a millisecond. They must be short, because Godot times the tick
# in which a frame begins at the pace of the frame before.
extends SceneTree

func _initialize():
    var asked = JSON.parse_string(FileAccess.get_file_as_string("res://asked.json"))
    var seen = {"played": {}, "offsets": {}}
    await process_frame
    var hero = add_hero()
    var textures = hero.sprite_frames.get_meta("frames")
    seen.hand = var_to_str(textures["hero/walk_e1.png"].get_meta("points")["hand"])

    var sprites = {"hero": hero}
    for key in asked.spans:
        sprites[key] = add_hero()
        sprites[key].play(key)
    for key in sprites:
        seen.played[key] = []
    RenderingServer.render_loop_enabled = false
    for now in 1000:
        for tick in 10:
            await process_frame
        for key in sprites:
            var sprite = sprites[key]
            var name = sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame).resource_name
            seen.played[key].append(name)
            seen.offsets[name] = [sprite.offset.x, sprite.offset.y]

    var view = SubViewport.new()
    view.size = Vector2i(asked.width, asked.height)
    view.transparent_bg = true
    view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    root.add_child(view)
    for name in asked.places:
        var sprite = Sprite2D.new()
        sprite.texture = textures[name]
        sprite.centered = false
        sprite.offset = -sprite.texture.get_meta("anchor", Vector2.ZERO)
        sprite.position = Vector2(asked.places[name][0], asked.places[name][1])
        view.add_child(sprite)
    RenderingServer.render_loop_enabled = true
    await RenderingServer.frame_post_draw
    seen.picture = Marshalls.raw_to_base64(view.get_texture().get_image().save_png_to_buffer())
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()

func add_hero():
    var hero = load("res://hero.gd").new()
    root.add_child(hero)
    return hero
