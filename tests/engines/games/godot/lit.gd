# Lights each frame from the right, and writes the brightness of its corner to seen.json.
extends SceneTree

func _initialize():
    var light = DirectionalLight2D.new()
    light.rotation_degrees = 90
    light.height = 0.3
    root.add_child(light)
    var sprite = Sprite2D.new()
    sprite.centered = false
    root.add_child(sprite)
    var seen = {}
    var textures = load("res://assets/atlas.tres").get_meta("frames")
    for name in textures:
        sprite.texture = textures[name]
        await process_frame
        await RenderingServer.frame_post_draw
        seen[name] = root.get_texture().get_image().get_pixel(2, 2).r
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()
