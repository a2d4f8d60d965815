# Godot's side of the benchmarks. BENCH_ARGUMENTS holds the work, the scene and what else it needs.
extends SceneTree

const WARM_FRAMES = 3
const FRAMES = 5
const OUR_SECONDS = 9.0 / 60  # For which draw.c plays before it takes its picture.

var arguments = OS.get_environment("BENCH_ARGUMENTS").split("\n")
var count = 0
var sums = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
var stamps = []
var phases = {}  # Of each AnimationPlayer.


func now():
	if OS.get_environment("BENCH_CLOCK") != "cpu":
		return OS.get_ticks_usec() / 1e6
	var total = 0.0
	var tasks = Directory.new()
	tasks.open("/proc/self/task")
	tasks.list_dir_begin(true)
	var task = tasks.get_next()
	while task != "":
		var file = File.new()
		file.open("/proc/self/task/%s/schedstat" % task, File.READ)
		total += float(file.get_line().split(" ")[0]) / 1e9
		task = tasks.get_next()
	return total


# As bench_survey () in measure.c.
func survey(parent, outer):
	for node in parent.get_children():
		var world = outer * node.transform
		for column in 4:
			for row in 3:
				sums[3 * column + row] += (1 + count % 7) * abs(world[column][row])
		count += 1
		survey(node, world)


func report(seconds):
	print(to_json({"value": seconds, "count": count, "sums": sums}))
	quit()


# The nodes never enter the tree, so Godot is spared their world matrices.
func instantiate(with_reading):
	var start = now()
	var packed = load(arguments[1])
	if not with_reading:
		start = now()
	var scene = packed.instance()
	var seconds = now() - start
	survey(scene, Transform())
	scene.free()
	report(seconds)


# The keys of timelines.py. The last node stands for the entity that has the timeline. One player
# applies no more than 1,024 tracks, so there is one for each thousand.
func animate():
	var things = Node.new()
	var players = []
	var animation
	things.name = "Things"
	root.add_child(things)
	for i in int(arguments[2]) + 1:
		var thing = Spatial.new()
		thing.name = "Thing%d" % i
		things.add_child(thing)
		if i == int(arguments[2]):
			break
		if i % 1000 == 0:
			animation = Animation.new()
			animation.length = 2.0
			players.append(AnimationPlayer.new())
			players[-1].add_animation("Show", animation)
		var track = animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, "Things/%s:translation:x" % thing.name)
		for key in 5:
			animation.track_insert_key(track, key / 2.0, float((i + 3 * key) % 7))
	for player in players:
		root.add_child(player)
		player.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
		player.play("Show")
	var times = []
	for frame in int(arguments[3]):
		var start = now()
		for player in players:
			player.advance(1.0 / 60)
		times.append(now() - start)
	times.sort()
	survey(things, Transform())
	report(times[times.size() / 2])


func spawn():
	var yard = load(arguments[1]).instance()
	root.add_child(yard)
	var pens = yard.get_children()
	var bullet = load("res://bullet.tscn")
	var seconds = 0.0
	for warm in [false, true]:
		var made = []
		var start = now()
		for i in int(arguments[2]):
			var node = bullet.instance()
			node.translation = Vector3(i / 100, 1, 0)
			pens[i % 100].add_child(node)
			made.append(node)
		seconds = now() - start
		if warm:
			survey(yard, Transform())
		made.invert()
		start = now()
		for node in made:
			node.free()
		seconds += now() - start
	report(seconds)


func to_multimesh(scene):
	var node = MultiMeshInstance.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = load("res://box.tres")
	node.multimesh.instance_count = scene.get_child_count()
	node.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
	for i in scene.get_child_count():
		node.multimesh.set_instance_transform(i, scene.get_child(i).transform)
	scene.free()
	return node


func to_vector(axes):
	return Vector3(axes[0], axes[1], axes[2])


func make_skinned_mesh(character):
	var tool_ = SurfaceTool.new()
	tool_.begin(Mesh.PRIMITIVE_TRIANGLES)
	for vertex in character.vertices:
		var bones = []
		var weights = []
		for pair in vertex.weights:
			bones.append(int(pair[0]))
			weights.append(pair[1])
		tool_.add_bones(PoolIntArray(bones))
		tool_.add_weights(PoolRealArray(weights))
		tool_.add_normal(to_vector(vertex.normal))
		tool_.add_vertex(to_vector(vertex.position))
	# Godot's triangles run clockwise.
	for i in character.indices.size():
		tool_.add_index(int(character.indices[i + 2 - 2 * (i % 3)]))
	tool_.set_material(load("res://box.tres").material)
	return tool_.commit()


func make_walk(character):
	var walk = Animation.new()
	walk.loop = true
	for joint in character.joints:
		var track = walk.add_track(Animation.TYPE_TRANSFORM)
		walk.track_set_path(track, "Skeleton:" + joint.name)
		for key in joint["keys"]:
			var turn = Quat(key.rotation[0], key.rotation[1], key.rotation[2], key.rotation[3])
			walk.transform_track_insert_key(track, key.time, Vector3(0, key.lift, 0), turn, Vector3.ONE)
	return walk


# The nodes that Godot's importer makes of a glTF file. All share one mesh and one animation.
func make_characters():
	var file = File.new()
	file.open(arguments[1], File.READ)
	var character = parse_json(file.get_as_text())
	var mesh = make_skinned_mesh(character)
	var walk = make_walk(character)
	var scene = Spatial.new()
	for walker in character.walkers:
		var skeleton = Skeleton.new()
		skeleton.name = "Skeleton"
		for i in character.joints.size():
			skeleton.add_bone(character.joints[i].name)
			skeleton.set_bone_parent(i, int(character.joints[i].parent))
			skeleton.set_bone_rest(i, Transform(Basis(), to_vector(character.joints[i].rest)))
		var body = MeshInstance.new()
		body.mesh = mesh
		body.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
		skeleton.add_child(body)
		var player = AnimationPlayer.new()
		player.add_animation("Walk", walk)
		phases[player] = walker[1]
		var top = Spatial.new()
		top.translation = to_vector(walker[0])
		top.add_child(skeleton)
		top.add_child(player)
		scene.add_child(top)
	return scene


func seek_players(seconds, speed):
	for player in phases:
		player.play("Walk", -1, speed)
		player.seek(fmod(phases[player] + seconds, 1.0), true)


# The camera and the light are those of draw.c and scenes.py.
func set_stage():
	var scene = make_characters() if arguments[0] == "draw-characters" else load(arguments[1]).instance()
	count = scene.get_child_count()
	root.add_child(to_multimesh(scene) if arguments[0] == "draw-multimesh" else scene)
	root.set_msaa(Viewport.MSAA_4X if arguments[2] == "4" else Viewport.MSAA_DISABLED)
	var sun = DirectionalLight.new()
	sun.rotation_degrees = Vector3(-40, -25, 0)
	root.add_child(sun)
	var camera = Camera.new()
	camera.set_perspective(45, 1, 500)
	camera.translation = Vector3(0, 0, 100)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0, 0, 0)
	camera.environment.ambient_light_color = Color(1, 1, 1)
	camera.environment.ambient_light_energy = 0.07
	root.add_child(camera)
	camera.make_current()


func _idle(_seconds):
	if stamps.empty():
		match arguments[0]:
			"load":
				instantiate(true)
			"instantiate":
				instantiate(false)
			"animate":
				animate()
			"spawn":
				spawn()
			_:
				set_stage()
	stamps.append(now())
	if stamps.size() == 2:
		seek_players(0.0, 1.0)
	if stamps.size() == WARM_FRAMES + FRAMES + 1:
		seek_players(OUR_SECONDS, 0.0)
	if stamps.size() > WARM_FRAMES + FRAMES + 2:
		var picture = root.get_texture().get_data()
		picture.flip_y()
		picture.convert(Image.FORMAT_RGB8)
		picture.save_png(arguments[3])
		var times = []
		for i in FRAMES:
			times.append(stamps[WARM_FRAMES + i + 1] - stamps[WARM_FRAMES + i])
		times.sort()
		report(times[FRAMES / 2])
	return false
