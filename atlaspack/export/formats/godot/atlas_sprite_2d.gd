class_name AtlasSprite2D
extends AnimatedSprite2D
## Plays the animations of an atlas with their anchors, boxes, points and events.
##
## Instance or inherit a scene that atlaspack wrote, and call [method play]. The node's position is the
## frame's anchor, so [member centered] and [member offset] are set for you. atlaspack replaces this file,
## so put your own code in a script that extends it.

## Emitted once for each event of a frame, each time that frame is played.
signal frame_event(name: String)

var _areas := {}
var _markers := {}
var _is_set_up := false
var _mirror := Vector2.ONE
var _entered_animation := &""
var _due_events := []
var _is_emitting := false
var _has_finished := false
var _custom_speed := 1.0


## The area of a box, or null if this scene has no such box. It collides only on frames that have the box.
func box(box_name: String) -> Area2D:
	_follow_frame()
	return _areas.get(box_name)


## The marker of a point, or null if this scene has no such point. It is hidden on frames without the point.
func point(point_name: String) -> Marker2D:
	_follow_frame()
	return _markers.get(point_name)


## The values that the rules give the current animation.
func data() -> Dictionary:
	return _of_animation(&"data", {})


# Unlike _ready and _process, this still runs when a script that extends this one has its own.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_set_up()
		NOTIFICATION_INTERNAL_PROCESS:  # the frames have just advanced
			if is_playing():
				_emit_due_events()
			elif _has_finished and frame_progress >= 1.0 and _of_animation(&"next", ""):
				play(_of_animation(&"next", ""), _custom_speed)
		NOTIFICATION_DRAW, NOTIFICATION_INTERNAL_PHYSICS_PROCESS:  # no signal tells of a flip
			if _mirror != _wanted_mirror():
				_follow_frame()
				queue_redraw.call_deferred()


func _set_up() -> void:
	if _is_set_up:
		return
	_is_set_up = true
	for node in find_children("*", "Node2D", true, false):
		if node.get_parent().get_parent() != self:
			continue
		if node.has_meta(&"atlas_box"):
			_areas[node.get_meta(&"atlas_box")] = node
			node.get_node(^"Shape").shape = RectangleShape2D.new()  # instances would share the scene's
		elif node.has_meta(&"atlas_point"):
			_markers[node.get_meta(&"atlas_point")] = node
	frame_changed.connect(_on_frame_changed)
	animation_finished.connect(_on_animation_finished)
	# play, pause and stop have no signal of their own, but each of them ends with this one.
	property_list_changed.connect(_on_playback_changed)
	set_physics_process_internal(true)
	_enter_frame()
	_on_playback_changed()


func _on_frame_changed() -> void:
	if animation == _entered_animation and is_playing():
		_emit_due_events()  # of a first frame that one slow tick has passed
		_enter_frame()
		_emit_due_events()
	else:
		_enter_frame()


func _on_playback_changed() -> void:
	if is_playing() and speed_scale:
		_custom_speed = get_playing_speed() / speed_scale
	var is_stopped := not is_playing() and frame == 0 and frame_progress == 0.0 and not _is_emitting
	var is_replayed := _has_finished and is_playing()
	if animation != _entered_animation or is_stopped or is_replayed:
		_enter_frame()


func _on_animation_finished() -> void:
	# Only a mark: the game's own handlers should still see the animation that has ended.
	_has_finished = not is_playing()
	if _has_finished:
		_emit_due_events()


# A first frame's events wait for the next tick, so that a handler that is connected after play gets them.
func _enter_frame() -> void:
	_entered_animation = animation
	_has_finished = false
	_due_events = _of_animation(&"events", {}).get(frame, [])
	_follow_frame()


func _emit_due_events() -> void:
	var events := _due_events
	_due_events = []
	_is_emitting = true
	for event in events:
		frame_event.emit(event)
	_is_emitting = false


func _follow_frame() -> void:
	_set_up()
	_mirror = _wanted_mirror()
	if not (sprite_frames and sprite_frames.has_animation(animation)):
		return
	var texture := sprite_frames.get_frame_texture(animation, frame)
	if not texture:
		return
	var size := texture.get_size()
	var anchor: Vector2 = texture.get_meta(&"anchor", size / 2)
	centered = false
	offset = (size / 2 - anchor) * _mirror - size / 2
	var boxes: Dictionary = texture.get_meta(&"boxes", {})
	for box_name in _areas:
		var collision: CollisionShape2D = _areas[box_name].get_node(^"Shape")
		# Deferred, because physics refuses it during area_entered, where games often call play.
		collision.set_deferred(&"disabled", box_name not in boxes)
		if box_name in boxes:
			collision.position = (boxes[box_name].get_center() - anchor) * _mirror
			if collision.shape.size != boxes[box_name].size:
				collision.shape.size = boxes[box_name].size
	var points: Dictionary = texture.get_meta(&"points", {})
	for point_name in _markers:
		_markers[point_name].visible = point_name in points
		if point_name in points:
			_markers[point_name].position = (points[point_name] - anchor) * _mirror


func _wanted_mirror() -> Vector2:
	return Vector2(-1 if flip_h else 1, -1 if flip_v else 1)


func _of_animation(key: StringName, fallback: Variant) -> Variant:
	return sprite_frames.get_meta(key, {}).get(String(animation), fallback) if sprite_frames else fallback
