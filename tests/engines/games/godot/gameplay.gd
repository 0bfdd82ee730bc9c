# Steps through an animation with the manual's lines, saved as hero.gd, and writes what they give to seen.json.
extends SceneTree

func _initialize():
    await process_frame
    var hero = load("res://hero.gd").new()
    root.add_child(hero)
    hero.play("hero/walk/W")
    hero.pause()
    var seen = {"data": hero.data(), "boxes": [], "events": [], "outlines": []}
    for frame in hero.sprite_frames.get_frame_count(hero.animation):
        hero.frame = frame
        var texture = hero.sprite_frames.get_frame_texture(hero.animation, frame)
        seen.boxes.append(var_to_str(hero.box("hit")))
        seen.events.append(hero.events())
        seen.outlines.append(var_to_str(texture.get_meta("outline")))
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()
