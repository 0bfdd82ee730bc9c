# Plays the scenes of two atlases as a game would, and writes what happened to seen.json.
# With --fixed-fps 100, a tick is 10 ms.
extends SceneTree

var seen = {}
var events = []

func _initialize():
    Engine.physics_ticks_per_second = 100
    await process_frame
    for flipped in [false, true]:
        await attack(flipped)
    await restarts()
    var other = load("res://other/big@2x.tscn").instantiate()
    root.add_child(other)
    var odd = JSON.parse_string(FileAccess.get_file_as_string("res://asked.json")).odd
    seen.other = [other is AtlasSprite2D, str(other.box(odd).get_node("Shape").global_position)]
    seen.other += [str(other.point(odd).global_position), other.material.blend_mode]
    FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
    quit()

func attack(flipped):
    var hero = add_hero()
    var bystander = add_hero()  # its boxes must not follow the hero's
    bystander.position = Vector2(0, 500)
    var targets = {"right": add_target(12), "left": add_target(-12)}
    var steps = []
    var finished = []
    hero.animation_finished.connect(func(): finished.append(String(hero.animation)))
    hero.play("hero/attack")
    hero.flip_h = flipped
    seen.data = hero.data()
    seen.outline = var_to_str(hero.sprite_frames.get_frame_texture("hero/attack", 0).get_meta("outline"))
    await ticks(5)
    for step in 4:  # the middle of each frame
        var hit = targets.keys().filter(func(side): return hero.box("hit").overlaps_area(targets[side]))
        var hand = hero.get_node("Points/hand")
        steps.append([hero.animation, hero.frame, hit, str(hand.position) if hand.visible else null])
        await ticks(10)
    var unmoved = str(bystander.box("hit").get_node("Shape").shape.size)
    seen["flipped" if flipped else "plain"] = [steps, taken(), finished, unmoved]
    for node in [hero, bystander] + targets.values():
        node.free()

func restarts():
    var hero = add_hero()
    for tick in 45:  # games ask for the same animation on every tick
        hero.play("hero/walk")
        await ticks(1)
    seen.looped = taken()
    hero.animation = "hero/attack"
    await ticks(2)
    hero.stop()
    hero.play()
    await ticks(2)
    hero.pause()
    hero.play()
    await ticks(2)
    seen.restarted = taken()
    for time in 2:
        hero.play("hero/blink")
        await ticks(15)
    seen.replayed = taken()
    hero.play("hero/attack", 25)
    await ticks(1)
    seen.rushed = taken()
    await ticks(2)
    seen.next_speed = hero.get_playing_speed()

    hero.play("hero/attack")
    hero.box("hit").area_entered.connect(func(_area): hero.play("hero/blink"))
    add_target(12)
    await ticks(20)
    seen.interrupted = [hero.animation, hero.box("hit").has_overlapping_areas()]

func add_hero():
    var hero = load("res://player.tscn").instantiate()
    root.add_child(hero)
    hero.frame_event.connect(func(event): events.append(event))
    return hero

func add_target(x):
    var area = Area2D.new()
    var collision = CollisionShape2D.new()
    collision.shape = CircleShape2D.new()
    collision.shape.radius = 1
    area.position = Vector2(x, -4)
    area.add_child(collision)
    root.add_child(area)
    return area

func ticks(count):
    for tick in count:
        await process_frame

func taken():
    var so_far = events
    events = []
    return so_far
