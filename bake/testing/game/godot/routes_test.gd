# Tests that Godot 3 finds a route on the arrays of mesh.tscn just where routes.json has one.
extends SceneTree

# Godot moves an end to the nearest ground, which would hide ground that is missing.
# The mesh smooths over steps, so its height may differ by one.
const MOST_MOVE = 0.4


func _init():
	var navigation = Navigation.new()
	navigation.navmesh_add(_read_mesh(), Transform())
	var routes = parse_json(_read("routes.json"))
	var wrong = 0
	for route in routes:
		if not _agrees(navigation, route):
			printerr("Godot disagrees: ", route)
			wrong += 1
	if wrong == 0:
		var path = navigation.get_simple_path(_end(routes[0], 0), _end(routes[0], 1))
		var figures = [routes.size(), _length_of(path), path.size()]
		print("%d pairs agree; a path of %.2f m with %d points" % figures)
	navigation.free()
	quit()


func _read(name):
	var file = File.new()
	file.open("res://" + name, File.READ)
	return file.get_as_text()


# Godot 3 cannot load the scene, but parses its arrays under their older names.
func _read_mesh():
	var mesh = NavigationMesh.new()
	for line in _read("mesh.tscn").split("\n"):
		var value = line.right(line.find("=") + 1)
		if line.begins_with("vertices ="):
			mesh.set_vertices(str2var(value.replace("PackedVector3Array", "PoolVector3Array")))
		elif line.begins_with("polygons ="):
			for polygon in str2var(value.replace("PackedInt32Array", "PoolIntArray")):
				mesh.add_polygon(polygon)
	return mesh


func _end(route, index):
	var end = route.ends[index]
	return Vector3(end[0], end[1], end[2])


func _agrees(navigation, route):
	var ends = [_end(route, 0), _end(route, 1)]
	for end in ends:
		if navigation.get_closest_point(end).distance_to(end) > MOST_MOVE:
			return false
	return (navigation.get_simple_path(ends[0], ends[1]).size() > 0) == route.found


func _length_of(path):
	var length = 0.0
	for i in range(1, path.size()):
		length += path[i].distance_to(path[i - 1])
	return length
