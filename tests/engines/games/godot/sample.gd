# Presses the keys of the sample, and writes what its knight did to seen.json. A tick is 1/60 s.
extends SceneTree

func _initialize():
    var main = load("res://main.tscn").instantiate()
    root.add_child(main)
    var seen = {"played": [], "hit": false}
    for tick in 120:
        await physics_frame
        match tick:
            5: Input.action_press("ui_right")
            80: Input.action_release("ui_right")
            85: Input.action_press("ui_accept")
        if String(main.knight.animation) not in seen.played.slice(-1):
            seen.played.append(String(main.knight.animation))
        if main.beetle.modulate != Color.WHITE and not seen.hit:
            seen.hit = true
            root.get_texture().get_image().save_png("res://hit.png")
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()
