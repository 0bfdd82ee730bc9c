# Runs the manual's line, which is in game.gd, and writes what the scene drew and played to seen.json.
# With --fixed-fps 10000, ten ticks are a millisecond. They must be short, because Godot times the tick
# in which a frame begins at the pace of the frame before.
extends SceneTree

func _initialize():
    var asked = JSON.parse_string(FileAccess.get_file_as_string("res://asked.json"))
    var seen = {"played": {}}
    await process_frame
    var game = load("res://game.gd").new()
    var hero = add_hero(game)
    root.add_child(game)
    var textures = hero.sprite_frames.get_meta("frames")
    seen.hand = var_to_str(textures["hero/walk_e1.png"].get_meta("points")["hand"])

    var sprites = {"hero": hero}
    for key in asked.spans:
        sprites[key] = add_hero(root)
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

    var view = SubViewport.new()
    view.size = Vector2i(asked.width, asked.height)
    view.transparent_bg = true
    view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    root.add_child(view)
    for name in asked.places:
        var sprite = add_hero(view)
        sprite.sprite_frames = SpriteFrames.new()
        sprite.sprite_frames.add_frame("default", textures[name])
        sprite.play("default")
        sprite.position = Vector2(asked.places[name][0], asked.places[name][1])
        if not textures[name].has_meta("anchor"):
            sprite.position += textures[name].get_size() / 2
    RenderingServer.render_loop_enabled = true
    for picture in ["picture", "flipped"]:
        await RenderingServer.frame_post_draw
        seen[picture] = Marshalls.raw_to_base64(view.get_texture().get_image().save_png_to_buffer())
        await process_frame
        for sprite in view.get_children():
            sprite.flip_h = true
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()

func add_hero(parent):
    var hero = load("res://assets/atlas.hero.tscn").instantiate()
    hero.name = "Hero"
    parent.add_child(hero)
    return hero
