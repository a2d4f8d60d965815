"""Scenes whose first entities have keys for their X. peer.gd gives Godot the same keys."""
import json

SCRUBBED_TRACKS = 100


def write(path, count, n_tracks):
    tracks = [{'Type': 'dio::Track', 'mID': f'Track{i}', 'Component': f'../Thing:{i}/Pose',
               'Property': 'Properties/Translate/x',
               'Keys': [{'Time': key / 2, 'Value': (i + 3 * key) % 7} for key in range(5)]}
              for i in range(n_tracks)]
    path.write_text(json.dumps({'Objects': [
        {'Type': 'nap::Entity', 'mID': 'Thing',
         'Components': [{'Type': 'nap::TransformComponent', 'mID': 'Pose'}]},
        {'Type': 'nap::Entity', 'mID': 'Show',
         'Components': [{'Type': 'dio::TimelineComponent', 'mID': 'Timeline', 'Tracks': tracks}]},
        {'Type': 'nap::Scene', 'mID': 'Scene',
         'Entities': [{'Entity': 'Thing'}] * count + [{'Entity': 'Show'}]}]}))
