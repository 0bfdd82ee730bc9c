# Reports a sequence's key, and the bytes of every event.
extends SceneTree

const Names = preload("res://names.gd")


func _init():
	var seen = [Names.SEQUENCE_HERO_WALK_E]
	var constants = load("res://names.gd").get_script_constant_map()
	for constant in constants:
		if constant.begins_with("EVENT_"):
			seen.append(String(constants[constant]).to_utf8_buffer().hex_encode())
	FileAccess.open("res://seen.json", FileAccess.WRITE).store_string(JSON.stringify(seen))
	quit()
