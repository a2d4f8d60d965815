"""The Line Blending example: one line morphs between two others, and is drawn many times."""

import colorsys
from pathlib import Path
from typing import Any

from napkin import (Json, Override, color, entity, group, layout, orbit_camera, scene, spin, thing,
                    vector, write)

N_ECHOES = 12


def line(type_name: str, name: str, usage: str = "Static", **members: Any) -> Json:
    return thing(f"nap::{type_name}", name,
                 Properties={"Color": vector((1, 1, 1, 1)), "Usage": usage}, **members)


def echoes() -> Json:
    changes: list[Override] = []
    for index in range(N_ECHOES):
        along = index / (N_ECHOES - 1)
        changes.append((f"./Echo:{index}/EchoTransform", "Properties/Rotate/z", 6.0 * index))
        changes += [(f"./Echo:{index}/EchoLine", f"Color/Values/{channel}", round(value, 3))
                    for channel, value in enumerate(
                        colorsys.hsv_to_rgb(0.47 + 0.45 * along, 0.75, 1 - 0.3 * along))]
    return layout("Echoes", [("Echo", (0, 0, -0.45 * index)) for index in range(N_ECHOES)], changes,
                  [spin("EchoesRotate", (0, 0, 1), 0.02)])


def make(folder: Path) -> None:
    shapes = [line("TriangleLine", "Triangle", Radius=1.25),
              line("Circle", "Circle", Radius=1.0, Segments=100),
              line("Hexagon", "Hexagon", Radius=1.0),
              line("Rectangle", "Rectangle", Dimensions=vector((2.4, 1.4))),
              line("Line", "Straight", Start=vector((-1.5, 0, 0)), End=vector((1.5, 0, 0)))]
    names = [shape["mID"] for shape in shapes]
    write(folder / "line-blending.json", [
        group("Lines", [*shapes,
                        line("Circle", "Blended", "DynamicWrite", Radius=1.0, Segments=360)]),
        thing("nap::ParameterGroup", "Parameters", Groups=[], Parameters=[
            thing("nap::ParameterFloat", "BlendSpeed", Name="Blend Speed", Value=1.0, Minimum=0.0,
                  Maximum=5.0)]),
        entity("Blender", [
            thing("nap::LineSelectionComponent", "FirstLine", Lines=names, Index=0),
            thing("nap::LineSelectionComponent", "SecondLine", Lines=names, Index=1),
            thing("nap::LineBlendComponent", "Blend", SelectionComponentOne="./FirstLine",
                  SelectionComponentTwo="./SecondLine", Target="Blended", BlendValue=0.0,
                  BlendSpeed="BlendSpeed"),
        ]),
        entity("Echo", [thing("nap::RenderableMeshComponent", "EchoLine", Mesh="Blended",
                              Color=color("ffffffff"), LineWidth=3.0)]),
        echoes(),
        orbit_camera((0, 0, 3.4), (0, 0, 0), 45.0),
        entity("Night", [thing("dio::EnvironmentComponent", "NightSky", SkyColor=color("0b0d1c"),
                               HorizonColor=color("0b0d1c"), GroundColor=color("0b0d1c"))]),
        scene(["Blender", "Echoes", "Camera", "Night"]),
    ])
