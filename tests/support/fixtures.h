/* Short ways to write objects for test_read (). */
#pragma once

#define ENTITY(id, components, children) ENTITY_WITH (id, components, children, "")
#define ENTITY_WITH(id, components, children, more)                                                \
  "{'Type': 'nap::Entity', 'mID': '" id "', 'Components': [" components                            \
  "], 'Children': [" children "]" more "},"
#define SCENE(entries) "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [" entries "]}"
#define ENTRY(entity) "{'Entity': '" entity "', 'InstanceProperties': []}"
#define ENTRY_WITH(entity, sets) "{'Entity': '" entity "'" OVERRIDES (sets) "}"
#define OVERRIDES(sets) ", 'InstanceProperties': [" sets "]"
#define OVERRIDE(target, path, kind, id, value)                                                    \
  "{'TargetComponent': '" target "', 'TargetAttributes': [{'Path': '" path "', 'Value': "          \
  "{'Type': 'nap::" kind "InstancePropertyValue', 'mID': '" id "', 'Value': " value "}}]}"
#define PROBE(id, members) "{'Type': 'test::Probe', 'mID': '" id "', " members "}"
#define TRANSFORM(id, members)                                                                     \
  "{'Type': 'nap::TransformComponent', 'mID': '" id "', 'Properties': {" members "}}"
#define THING(id, members) "{'Type': 'test::Thing', 'mID': '" id "', " members "},"

/* Two bikes, whose frame holds one wheel twice. Each wheel links to its frame, the frame to its
 * second wheel, and a watcher to the second bike's first wheel. */
/* clang-format off */
#define GARAGE \
  THING ("Steel", "'Size': 1.0") \
  THING ("Wood", "'Size': 2.0") \
  ENTITY ("Wheel", TRANSFORM ("WheelXf", "") "," PROBE ("WheelProbe", "'Target': '../FrameProbe', 'Numbers': [1.0, 2.0], " \
          "'Thing': 'Steel', 'Part': {'Type': 'test::Thing', 'mID': 'Hub'}"), "") \
  ENTITY_WITH ("Frame", TRANSFORM ("FrameXf", "'Rotate': {'y': 90.0}") "," PROBE ("FrameProbe", "'Entity': './Wheel:1'"), "'Wheel', 'Wheel'", \
               OVERRIDES (OVERRIDE ("./Wheel:0/WheelXf", "Properties/Translate/x", "Float", "Back", "-1.0") "," \
                          OVERRIDE ("./Wheel:1/WheelXf", "Properties/Translate/x", "Float", "Front", "1.0"))) \
  ENTITY ("Bike", TRANSFORM ("BikeXf", ""), "'Frame'") \
  ENTITY ("Watcher", PROBE ("Eye", "'Target': '../Bike:1/Frame/Wheel:0/WheelProbe'"), "") \
  SCENE (ENTRY ("Bike") "," \
         ENTRY_WITH ("Bike", OVERRIDE ("./Frame:0/Wheel:1/WheelProbe", "Value", "Float", "Seven", "7.0")) "," \
         ENTRY ("Watcher"))
/* clang-format on */
