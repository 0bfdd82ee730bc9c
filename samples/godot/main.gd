# The left and right arrows walk, and the space bar swings the sword.
extends Node2D

@onready var knight: AtlasSprite2D = $Knight
@onready var beetle: AtlasSprite2D = $Beetle


func _ready() -> void:
	knight.frame_event.connect(func(event: String): print(event))
	knight.box("hit").area_entered.connect(_on_sword_hit)


func _physics_process(delta: float) -> void:
	if knight.animation == "knight/sword/fire/E":
		return  # it goes on to idle by itself
	var direction := Input.get_axis("ui_left", "ui_right")
	if Input.is_action_just_pressed("ui_accept"):
		knight.play("knight/sword/fire/E")
	elif direction:
		knight.flip_h = direction < 0
		knight.position.x += 40 * direction * delta
		knight.play("knight/sword/walk/E")
	else:
		knight.play("knight/sword/idle/E")


func _on_sword_hit(area: Area2D) -> void:
	if area == beetle.box("hurt"):
		create_tween().tween_property(beetle, "modulate", Color.WHITE, 0.4).from(Color.RED)
