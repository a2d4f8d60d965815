"""Writing small scenes for a test, and reading saved ones."""


def transform(name, x=0.0, y=0.0, z=0.0):
    return {
        "Type": "nap::TransformComponent",
        "mID": name,
        "Properties": {"Translate": {"x": x, "y": y, "z": z}},
    }


def entity(name, *components, children=()):
    return {
        "Type": "nap::Entity",
        "mID": name,
        "Components": list(components),
        "Children": list(children),
    }


def scene(*entries, name="Scene"):
    """An entry is an entity's ID, or the whole entry."""
    return {
        "Type": "nap::Scene",
        "mID": name,
        "Entities": [{"Entity": one} if isinstance(one, str) else one for one in entries],
    }


def find_object(value, name):
    """The object with this ID anywhere in parsed JSON, or None."""
    if isinstance(value, dict):
        if value.get("mID") == name:
            return value
        value = list(value.values())
    if isinstance(value, list):
        return next(filter(None, (find_object(item, name) for item in value)), None)
    return None
