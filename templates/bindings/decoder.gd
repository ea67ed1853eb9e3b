# Written by `cardc bindings`, and the same for every game: verifies a cardc pack and reads its
# payload.
extends RefCounted

const MAGIC = [0x43, 0x50, 0x41, 0x4b]
const FORMAT = 1
const HEADER_BYTES = 44
const MAX_DEPTH = 120

## Why the last call failed: "foreign", "newer", "truncated", "altered" or "malformed".
## It is empty after a call that succeeded.
var error: String = ""

var _stream: StreamPeerBuffer


## Returns the value of the pack's JSON twin. On a failure, sets `error` and returns nothing.
func decode(bytes: PackedByteArray) -> Dictionary:
	_stream = StreamPeerBuffer.new()
	_stream.data_array = bytes
	error = _check_start()
	if error == "":
		error = _check_payload()
	if error != "":
		return {}
	_stream.seek(HEADER_BYTES)
	_stream.big_endian = true
	var payload = _value(1)
	if error != "" or _stream.get_available_bytes() > 0 or not (payload is Dictionary):
		error = "malformed"
		return {}
	return payload


func _check_start() -> String:
	for byte in MAGIC:
		if _stream.get_available_bytes() > 0 and _stream.get_u8() != byte:
			return "foreign"
	if _stream.get_available_bytes() < 4:
		return "truncated"
	var format: int = _stream.get_u32()
	if format == 0:
		return "foreign"
	return "newer" if format > FORMAT else ""


func _check_payload() -> String:
	if _stream.get_size() < HEADER_BYTES:
		return "truncated"
	var length: int = _stream.get_u32()
	var stated = _stream.get_data(32)[1]
	if _stream.get_available_bytes() != length:
		return "truncated" if _stream.get_available_bytes() < length else "altered"
	if length == 0:
		return "malformed"
	var hasher: HashingContext = HashingContext.new()
	hasher.start(HashingContext.HASH_SHA256)
	hasher.update(_stream.get_data(length)[1])
	return "" if hasher.finish() == stated else "altered"


# Reads the part of MessagePack that a pack uses.
func _value(depth: int):
	var tag: int = _unsigned(1)
	var value = null
	if tag < 0x80:
		value = tag
	elif tag < 0x90:
		value = _map(tag - 0x80, depth)
	elif tag < 0xa0:
		value = _list(tag - 0x90, depth)
	elif tag < 0xc0:
		value = _text(tag - 0xa0)
	elif tag >= 0xe0:
		value = tag - 0x100
	elif tag >= 0xde:
		value = _map(_unsigned(2 << (tag - 0xde)), depth)
	elif tag >= 0xdc:
		value = _list(_unsigned(2 << (tag - 0xdc)), depth)
	elif tag >= 0xd9:
		value = _text(_unsigned(1 << (tag - 0xd9)))
	elif tag >= 0xd0 and tag <= 0xd3:
		value = _signed(1 << (tag - 0xd0))
	elif tag >= 0xcc and tag <= 0xcf:
		value = _unsigned(1 << (tag - 0xcc))
	elif tag == 0xcb and _has(8):
		value = _stream.get_double()
	elif tag == 0xca and _has(4):
		value = _stream.get_float()
	elif tag == 0xc2 or tag == 0xc3:
		value = tag == 0xc3
	elif tag != 0xc0:
		error = "malformed"
	return value


func _map(length: int, depth: int) -> Dictionary:
	var pairs: Dictionary = {}
	var left: int = length
	while _may_nest(depth) and left > 0:
		var key = _value(depth + 1)
		pairs[key] = _value(depth + 1)
		left -= 1
	return pairs


func _list(length: int, depth: int) -> Array:
	var items: Array = []
	while _may_nest(depth) and items.size() < length:
		items.append(_value(depth + 1))
	return items


func _text(length: int) -> String:
	return _stream.get_utf8_string(length) if length > 0 and _has(length) else ""


func _signed(size: int) -> int:
	return _unsigned(size - 1, _stream.get_8()) if _has(size) else 0


func _unsigned(size: int, high: int = 0) -> int:
	var number: int = high
	if _has(size):
		for _byte in size:
			number = number * 256 + _stream.get_u8()
	return number


func _may_nest(depth: int) -> bool:
	if depth > MAX_DEPTH:
		error = "malformed"
	return error == ""


func _has(size: int) -> bool:
	if _stream.get_available_bytes() < size:
		error = "malformed"
	return error == ""
