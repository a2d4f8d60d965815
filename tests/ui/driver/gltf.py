"""Writes small glTF files, as an artist's program would export them."""

import base64
import json
import struct

COLORS = {"Red": [1, 0, 0], "Green": [0, 1, 0], "Blue": [0, 0, 1]}


def node(name, *children, at=(0, 0, 0), parts=(), **more):
    """A part is the left and the right edge of a quad that faces +Z, and a material's name. That is
    a color, or an image file."""
    return {"name": name, "children": list(children), "at": at, "parts": list(parts), **more}


def write_gltf(path, *tops, **more):
    nodes, meshes, accessors, views, materials, images = [], [], [], [], {}, []
    data = bytearray()

    def add_accessor(kind, rows):
        numbers = [number for row in rows for number in row]
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": 4 * len(numbers)})
        data.extend(struct.pack(f"<{len(numbers)}f", *numbers))
        accessors.append({"bufferView": len(views) - 1, "componentType": 5126, "type": kind,
                          "count": len(rows), "min": list(map(min, zip(*rows))),
                          "max": list(map(max, zip(*rows)))})
        return len(accessors) - 1

    def add_material(name):
        if name not in materials:
            surface = {"metallicFactor": 0, "baseColorFactor": COLORS.get(name, [1, 1, 1]) + [1]}
            if name not in COLORS:
                surface["baseColorTexture"] = {"index": len(images)}
                images.append({"uri": name})
            materials[name] = {"name": name if name in COLORS else "Paint",
                               "pbrMetallicRoughness": surface,
                               "extensions": {"KHR_materials_unlit": {}}}
        return list(materials).index(name)

    def add_part(left, right, material):
        corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
        points = [(right if x else left, y - 0.5, 0) for x, y in corners]
        return {"attributes": {"POSITION": add_accessor("VEC3", points),
                               "TEXCOORD_0": add_accessor("VEC2", corners)},
                "material": add_material(material)}

    def add_node(one):
        written = {key: one[key] for key in ("name", "camera", "extensions") if key in one}
        written["translation"] = list(one["at"])
        if one["parts"]:
            meshes.append({"primitives": [add_part(*part) for part in one["parts"]]})
            written["mesh"] = len(meshes) - 1
        if one["children"]:
            written["children"] = [add_node(child) for child in one["children"]]
        nodes.append(written)
        return len(nodes) - 1

    scene = {"nodes": [add_node(top) for top in tops]}
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    whole = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [scene], "nodes": nodes,
             "meshes": meshes, "materials": list(materials.values()), "accessors": accessors,
             "bufferViews": views, "buffers": [{"uri": uri, "byteLength": len(data)}], **more}
    whole["extensionsUsed"] = ["KHR_materials_unlit", *more.get("extensions", ())]
    if images:
        whole |= {"images": images, "textures": [{"source": i} for i in range(len(images))]}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(whole))
    return path
