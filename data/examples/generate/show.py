"""The Show example: a ring of fixtures, a timed show, presets, a master fader and a video wall."""

from pathlib import Path
from typing import Any

import wall
from napkin import (Json, box, color, entity, group, material, orbit_camera, renderer, scene,
                    sphere, thing, torus, tube, write)

N_FIXTURES = 24
RADIUS = 4.0
HEIGHT = 4.2
# The level, the color, the fixtures' tilt in degrees, and the level of the orb.
PRESETS = {
    "1-warm": (0.7, "ffb060", 14.0, 0.5),
    "2-ocean": (0.9, "2f8cff", 0.0, 0.15),
    "3-focus": (0.35, "fff4e6", 46.0, 1.0),
    "4-party": (1.0, "ff2fa0", -18.0, 0.8),
}


def number(name: str, label: str, value: float, low: float = 0.0, high: float = 1.0) -> Json:
    return thing("nap::ParameterFloat", name, Name=label, Value=value, Minimum=low, Maximum=high)


def parameters(name: str, members: list[Json], groups: list[Json]) -> Json:
    return thing("nap::ParameterGroup", name, Parameters=members, Groups=groups)


def look(level: float, code: str, tilt: float, orb: float) -> Json:
    return parameters("Look", [
        number("Level", "Level", level),
        thing("nap::ParameterRGBColorFloat", "Tint", Name="Color", Value=color(code)),
        number("Tilt", "Tilt", tilt, -30.0, 60.0),
        number("OrbLevel", "Orb", orb),
    ], [])


def desk() -> Json:
    """The master is outside the group that has the presets, so that none of them undoes it."""
    return parameters("Desk", [
        number("Master", "Master", 1.0),
        thing("nap::ParameterInt", "Cue", Name="Preset", Value=0, Minimum=0,
              Maximum=len(PRESETS) - 1),
        number("FadeTime", "Fade Time", 3.0, 0.0, 10.0),
    ], [look(*PRESETS["1-warm"])])


def binding(name: str, low: float = 0.0, high: float = 1.0, **members: Any) -> Json:
    return thing("dio::BindingComponent", name, **{
        "Signal": "", "InputMinimum": 0.0, "InputMaximum": 1.0, **members}, Minimum=low,
        Maximum=high, Smoothing=0.0)


def dimmed(name: str, level: str, **target: Any) -> list[Json]:
    """Whatever else sets the property, a level and the master scale it."""
    return [binding(f"{name}{parameter}", Parameter=parameter, Combine="Multiply", **target)
            for parameter in (level, "Master")]


def track(name: str, points: list[tuple[float, float]], **target: Any) -> Json:
    """It eases out of each key and into the next."""
    return thing("dio::Track", name, **target, Keys=[
        {"Time": time, "Value": value, "Curve": "Bezier", "In": {"x": -0.4, "y": 0.0},
         "Out": {"x": 0.4, "y": 0.0}} for time, value in points])


def chase() -> Json:
    """One track for all heads. They are ahead, so that it runs round from the first frame."""
    return thing("dio::TimelineComponent", "Chase", Loop=True, Stagger=-4 / N_FIXTURES, Tracks=[
        track("Pulse", [(0.0, 3.5), (1.0, 1.0), (2.0, 3.5)], Component="./Beam",
              Property="Intensity")])


def minute() -> Json:
    """Events choose the presets, so that a person can still choose another in between."""
    cues = [thing("dio::Marker", f"Cue{index}", Name=name[2:].title(), Time=time, Actions=[
        thing("dio::SetAction", f"Recall{index}", Resource="Cue", Property="Value", Value=index)])
        for index, (name, time) in enumerate(zip(PRESETS, (55.0, 10.0, 25.0, 40.0)))]
    return thing("dio::TimelineComponent", "Minute", Loop=True, PlaySignal="/play",
                 StopSignal="/stop", Markers=cues, Tracks=[
                     track("Turn", [(0.0, 0.0), (25.0, 90.0), (40.0, 90.0), (60.0, 360.0)],
                           Component="../Ring/RingTransform", Property="Properties/Rotate/y"),
                     track("Lift", [(0.0, HEIGHT), (24.0, HEIGHT), (28.0, 3.0), (38.0, 3.0),
                                    (42.0, HEIGHT), (60.0, HEIGHT)],
                           Component="../Ring/RingTransform", Property="Properties/Translate/y")])


def fixtures() -> list[Json]:
    """A head shines along -Z, and hangs from a yoke that points it at the floor."""
    _, code, tilt, _ = PRESETS["1-warm"]
    return [
        entity("Head", [
            renderer("Can", "CanMesh", "Metal"), renderer("Lens", "LensMesh", "LensGlow"),
            thing("nap::SpotLightComponent", "Beam", Color=color(code), Intensity=3.5,
                  Attenuation=0.03, Angle=28.0, Falloff=0.5, CastShadows=False),
            chase(), *dimmed("Beam", "Level", Component="./Beam", Property="Intensity"),
            binding("BeamTint", Parameter="Tint", Component="./Beam", Property="Color"),
            binding("HeadTilt", -120.0, -30.0, Parameter="Tilt", InputMinimum=-30.0,
                    InputMaximum=60.0, Component="./HeadTransform",
                    Property="Properties/Rotate/x"),
        ], at=(0, -0.25, RADIUS), turn=(tilt - 90, 0, 0)),
        entity("Fixture", children=["Head"]),
        entity("Truss", [renderer("TrussRing", "TrussMesh", "Metal")], turn=(90, 0, 0)),
        entity("Ring", at=(0, HEIGHT, 0), children=[*["Fixture"] * N_FIXTURES, "Truss"],
               overrides=[(f"./Fixture:{index}/FixtureTransform", "Properties/Rotate/y",
                           360 * index / N_FIXTURES) for index in range(1, N_FIXTURES)]),
    ]


def control() -> Json:
    return entity("Control", [
        minute(),
        thing("nap::ParameterBlendComponent", "Blender", EnableBlending=True,
              BlendGroup="WholeLook", PresetIndex="Cue", PresetBlendTime="FadeTime",
              BlendOnInit=False, IgnoreNonBlendable=True),
        binding("MasterOSC", Signal="/master", Resource="Master", Property="Value"),
        binding("MasterMIDI", Signal="midi/0/cc/7", Resource="Master", Property="Value"),
        binding("CueOSC", 0.0, 127.0, Signal="/preset", InputMaximum=127.0, Resource="Cue",
                Property="Value"),
        *dimmed("Lens", "Level", Resource="LensGlow", Property="EmissionStrength"),
        binding("LensTint", Parameter="Tint", Resource="LensGlow", Property="Emission"),
        *dimmed("Orb", "OrbLevel", Resource="OrbGlow", Property="EmissionStrength"),
    ])


def make(folder: Path, tool: Path) -> None:
    wall.make_clip(folder, tool)
    presets = folder / "Presets" / "Look"
    presets.mkdir(parents=True, exist_ok=True)
    for name, values in PRESETS.items():
        write(presets / f"{name}.json", [look(*values)])
    write(folder / "show.json", [
        desk(),
        thing("nap::ParameterBlendGroup", "WholeLook", Parameters=[], RootGroup="Look",
              BlendAll=True),
        group("Devices", [
            thing("nap::OSCReceiver", "Receiver", Port=7000, EnableDebugOutput=False,
                  AllowPortReuse=False),
            thing("nap::MidiInputPort", "Controllers", Ports=[], EnableDebugOutput=False),
        ]),
        tube("CanMesh", 0.13, [(0, 0, 0.2), (0, 0, -0.15)]),
        sphere("LensMesh", 0.125, (0, 0, -0.26)), torus("TrussMesh", RADIUS, 0.05),
        sphere("OrbMesh", 0.5, (0, 1.1, 0)), box("FloorMesh", (60, 0.1, 60), (0, -0.05, 0)),
        tube("PlinthMesh", 0.35, [(0, 0, 0), (0, 0.5, 0)], 24),
        material("Metal", "c4c6d0", 0.4), material("Concrete", "a5a4aa", 0.6),
        material("LensGlow", "101010", Emission=color(PRESETS["1-warm"][1]), EmissionStrength=4.0),
        material("OrbGlow", "303030", Emission=color("fff1dc"), EmissionStrength=3.0),
        *fixtures(), control(),
        *wall.objects(binding("WallMaster", Parameter="Master", Combine="Multiply",
                              Resource="WallGlow", Property="EmissionStrength")),
        entity("Hall", [
            renderer("Floor", "FloorMesh", "Concrete"), renderer("Orb", "OrbMesh", "OrbGlow"),
            renderer("Plinth", "PlinthMesh", "Concrete"),
            thing("dio::EnvironmentComponent", "Night", SkyColor=color("05050c"),
                  HorizonColor=color("101020"), GroundColor=color("101020"),
                  AmbientColor=color("8088ff"), AmbientIntensity=0.16, Fog=0.03),
        ]),
        orbit_camera((0, 2.6, 12.0), (0, 1.9, 0), 36.0),
        scene(["Control", "Ring", "Hall", "Wall", "Camera"]),
    ])
