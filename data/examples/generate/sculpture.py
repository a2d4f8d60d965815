"""The Sculpture example: rings of light that OSC and MIDI drive, and that chime when the camera
comes near."""

import math
import struct
import wave
from pathlib import Path
from typing import Any

from napkin import (Json, box, color, entity, facing, group, material, renderer, scene, sphere,
                    spin, thing, torus, vector, write)

RATE = 22050
BAR = 4.0
# When each bell is struck, in seconds, and its pitch in hertz.
BELLS = [(0.0, 392.0), (0.5, 587.33), (1.0, 493.88), (2.0, 440.0), (2.5, 659.26), (3.0, 587.33)]
# Of a bell: each partial's ratio, amplitude and seconds of decay.
PARTIALS = [(1.0, 0.3, 0.5), (2.76, 0.1, 0.2), (5.4, 0.04, 0.08)]
HEIGHT = 2.4
RINGS = {"Outer": (1.5, "ff4f8b", (0, 1, 0)), "Middle": (1.2, "ffb02e", (1, 0, 0)),
         "Inner": (0.9, "35d0ff", (0.6, 0.8, 0))}


def ring_bell(frequency: float, age: float) -> float:
    attack = min(age / 0.004, 1.0)
    return attack * sum(amplitude * math.exp(-age / decay)
                        * math.sin(math.tau * frequency * ratio * age)
                        for ratio, amplitude, decay in PARTIALS)


def write_chime(path: Path) -> None:
    """What rings on past the end of the bar is heard at its start, so it loops without a seam."""
    samples = [round(32767 * sum(ring_bell(frequency, (index / RATE - start) % BAR)
                                 for start, frequency in BELLS))
               for index in range(int(BAR * RATE))]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def binding(name: str, low: float, high: float, smoothing: float, **members: Any) -> Json:
    return thing("dio::BindingComponent", name, **{"Signal": "", **members}, InputMinimum=0.0,
                 InputMaximum=1.0, Minimum=low, Maximum=high, Smoothing=smoothing)


def fader(name: str, address: str, control: int, low: float, high: float,
          **members: Any) -> list[Json]:
    """One property on an OSC address and on a MIDI control."""
    return [binding(f"{name}{kind}", low, high, 0.15, Signal=signal, **members)
            for kind, signal in (("OSC", address), ("MIDI", f"midi/0/cc/{control}"))]


def ring(name: str, number: int) -> list[Json]:
    radius, code, axis = RINGS[name]
    return [
        torus(f"{name}Mesh", radius, 0.035),
        material(f"{name}Glow", "202020", Emission=color(code), EmissionStrength=1.6),
        entity(name, [
            renderer(f"{name}Ring", f"{name}Mesh", f"{name}Glow"),
            spin(f"{name}Spin", axis, 0.04 * number),
            *fader(f"{name}Glow", f"/ring/{number}", number, 0.05, 3.0, Resource=f"{name}Glow",
                   Property="EmissionStrength"),
        ], turn=(30 * (number - 1), (15, 45, -35)[number - 1], 0)),
    ]


def core() -> Json:
    return entity("Core", [
        renderer("CoreBall", "CoreMesh", "CoreGlow"),
        thing("nap::PointLightComponent", "CoreLight", Color=color("ffd9b0"), Intensity=3.0,
              Attenuation=0.08, Range=14.0),
        *fader("Brightness", "/brightness", 7, 0.0, 8.0, Component="./CoreLight",
               Property="Intensity"),
        *fader("Color", "/color", 10, 0.0, 1.0, Component="./CoreLight", Property="Color",
               LowColor=color("ff7a45"), HighColor=color("5aa9ff")),
        thing("dio::SoundEmitterComponent", "Chime", Buffer="ChimeSound", Play=False, Loop=True,
              Range=8.0, InnerRange=4.0, Gain=1.0, Pitch=1.0, StartPosition=0.0),
        thing("nap::audio::LevelMeterComponent", "ChimeLevel", Input="./Chime",
              AnalysisWindowSize=30.0, MeterType="Peak"),
        binding("Pulse", 1.0, 2.5, 0.05, Meter="./ChimeLevel", Component="./CoreTransform",
                Property="Properties/UniformScale"),
    ])


def set_chime(name: str, playing: bool) -> list[Json]:
    return [thing("dio::SetAction", name, Component="./Core/Chime", Property="Play", Value=playing)]


def camera_rig() -> list[Json]:
    """An arm that turns about a point in front of the sculpture, and so comes and goes."""
    lens = {"FieldOfView": 42.0, "NearClippingPlane": 0.1, "FarClippingPlane": 200.0}
    return [
        entity("Camera", [
            thing("nap::PerspCameraComponent", "CameraLens", Properties=lens),
            thing("dio::LookAtComponent", "CameraAim", Target="../../Sculpture"),
        ], at=(0, 0, 2.5), turn=facing((0, 3.0, 9.5), (0, HEIGHT, 0))),
        entity("Walk", [spin("WalkSpin", (0, 1, 0), 0.05)], at=(0, 3.0, 7), children=["Camera"]),
    ]


def make(folder: Path) -> None:
    write_chime(folder / "chime.wav")
    write(folder / "sculpture.json", [
        group("Devices", [
            thing("nap::OSCReceiver", "Receiver", Port=7000, EnableDebugOutput=False,
                  AllowPortReuse=False),
            thing("nap::MidiInputPort", "Controllers", Ports=[], EnableDebugOutput=False),
        ]),
        thing("nap::audio::AudioFileResource", "ChimeSound", AudioFilePath="chime.wav"),
        sphere("CoreMesh", 0.25, (0, 0, 0)), box("FloorMesh", (60, 0.1, 60), (0, -0.05, 0)),
        box("PlinthMesh", (1.8, 0.4, 1.8), (0, 0.2, 0)),
        material("CoreGlow", "202020", Emission=color("fff1dc"), EmissionStrength=4.0),
        material("Concrete", "85848c", 0.5),
        *(item for number, name in enumerate(RINGS, 1) for item in ring(name, number)), core(),
        entity("Sculpture", [
            thing("dio::TriggerComponent", "Nearby", Shape="Ellipsoid", Size=vector((16, 16, 16)),
                  Entities=["../Walk/Camera"], OnEnter=set_chime("StartChime", True),
                  OnLeave=set_chime("StopChime", False)),
        ], at=(0, HEIGHT, 0), children=["Core", *RINGS]),
        entity("Hall", [
            renderer("Floor", "FloorMesh", "Concrete"),
            renderer("Plinth", "PlinthMesh", "Concrete"),
            thing("dio::EnvironmentComponent", "Night", SkyColor=color("05050c"),
                  HorizonColor=color("14142a"), GroundColor=color("14142a"),
                  AmbientColor=color("8088ff"), AmbientIntensity=0.08, Fog=0.03),
        ]),
        *camera_rig(), scene(["Sculpture", "Hall", "Walk"]),
    ])
