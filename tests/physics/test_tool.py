"""Physics through diorama-tool."""

import json
import tempfile
from pathlib import Path

from driver import entity, scene, tool, transform


def test_settling_and_playing_end_alike():
    objects = [{"Type": "nap::BoxMesh", "mID": "Cube"}, scene("Floor", "Crate")] + [
        entity(name, transform(f"{name}Pose", y=height),
               {"Type": "nap::RenderableMeshComponent", "mID": f"{name}Look", "Mesh": "Cube"})
        for name, height in (("Floor", 2.0), ("Crate", 6.0))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.json"
        path.write_text(json.dumps({"Objects": objects}))

        def get_height(*options):
            return json.loads(tool("dump", path, *options).stdout)["entities"][1]["world"][13]

        tool("edit", path, "add-component", "Floor", "dio::ColliderComponent", "Shape",
             "add-component", "Crate", "dio::BodyComponent", "Body")
        assert abs(get_height("--frames", "180") - 3) < 0.001
        tool("edit", path, "settle", "/", "undo")
        assert get_height() == 6
        tool("edit", path, "settle", "/Crate")
        assert get_height() == 3
