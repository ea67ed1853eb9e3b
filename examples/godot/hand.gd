## Shows one of each card in Blind's deck. Each language is another pack, read by the same bindings.
extends VBoxContainer

const Blind = preload("res://bindings/blind.gd")
const LANGUAGES := {"en": "English", "de": "Deutsch", "pl": "Polski"}
const CARD_SIZE := Vector2(280, 392)


func _ready() -> void:
	for language: String in LANGUAGES:
		var button := Button.new()
		button.text = LANGUAGES[language]
		button.pressed.connect(deal.bind(language))
		$Languages.add_child(button)
	deal("en")


func deal(language: String) -> void:
	var folder := "res://game".path_join(language)
	var content := Blind.new()
	if not content.load_file(folder.path_join("blind.cpak")):
		push_error("The pack in %s is %s." % [folder, content.error])
		return
	for face in $Cards.get_children():
		face.free()
	for id: String in content.deck(Blind.DeckId.DICE_CUP).cards:
		$Cards.add_child(_face(content.card(id), folder))


func _face(card: Blind.CardEntry, folder: String) -> TextureRect:
	var image := Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(folder.path_join(card.meta.image)))
	var face := TextureRect.new()
	face.name = card.name
	face.texture = ImageTexture.create_from_image(image)
	face.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	face.custom_minimum_size = CARD_SIZE
	face.tooltip_text = card.rules.text
	return face
