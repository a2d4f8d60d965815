"""Plays the Platformer example with recorded input."""

import json
import tempfile
from pathlib import Path

from driver import example, tool

WINNING = (Path(__file__).parent / "platformer.txt").read_text()


def play(recording, *options):
    """Returns the coins, and the entities at the top by their IDs."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(recording)
        file.flush()
        result = tool("dump", example("platformer"), "--input", file.name, *options)
    assert result.stderr == ""
    state = json.loads(result.stdout)
    return state["parameters"]["Coins"], {one["id"]: one for one in state["entities"]}


def test_every_coin_and_the_flag():
    coins, entities = play(WINNING)
    assert coins == 12 and "Peak" in entities and "Islands" not in entities
    assert "Every single one!" in json.dumps(entities["Results"]["children"][1]["components"][1])


def test_spikes_start_it_again():
    recording = "1 key-down d\n55 key-down space\n60 key-up space\n240 key-up d\n"
    coins, entities = play(recording, "--frames", "250")
    assert coins == 6 and "Hero" not in entities
    coins, entities = play(recording, "--frames", "300")
    assert coins == 0 and len(entities["Treasure"]["children"]) == 12
    assert abs(entities["Hero"]["world"][12] + 1) < 0.01


def test_a_fall_ends_it():
    assert "Hero" not in play("1 key-down a\n110 end\n")[1]
