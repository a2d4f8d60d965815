"""Adds clips to a file that gltf.py has written."""

import base64
import json
import struct


def channel(node, path, keys, interpolation="LINEAR"):
    """`keys` has a value for each time; for a spline, a tangent, a value and a tangent."""
    return {"node": node, "path": path, "keys": keys, "interpolation": interpolation}


def add_clips(path, **clips):
    """Each clip is a list of channels."""
    whole, data = json.loads(path.read_text()), bytearray()
    names = [node["name"] for node in whole["nodes"]]

    def add_accessor(rows):
        numbers = [number for row in rows for number in row]
        whole["bufferViews"].append(
            {"buffer": 1, "byteOffset": len(data), "byteLength": 4 * len(numbers)})
        data.extend(struct.pack(f"<{len(numbers)}f", *numbers))
        whole["accessors"].append({
            "bufferView": len(whole["bufferViews"]) - 1, "componentType": 5126, "count": len(rows),
            "type": "SCALAR" if len(rows[0]) == 1 else f"VEC{len(rows[0])}"})
        return len(whole["accessors"]) - 1

    def describe_sampler(one):
        values = list(one["keys"].values())
        if one["interpolation"] == "CUBICSPLINE":
            values = [row for three in values for row in three]
        return {"input": add_accessor([[time] for time in one["keys"]]),
                "output": add_accessor(values), "interpolation": one["interpolation"]}

    whole["animations"] = [
        {"name": name, "samplers": list(map(describe_sampler, channels)),
         "channels": [{"sampler": index,
                       "target": {"node": names.index(one["node"]), "path": one["path"]}}
                      for index, one in enumerate(channels)]}
        for name, channels in clips.items()]
    whole["buffers"].append({"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                             + base64.b64encode(data).decode()})
    path.write_text(json.dumps(whole))
    return path
