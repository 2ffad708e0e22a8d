"""Which JSON Schema keywords are kept, and how schemas are joined."""

from tools.imported.definitions import Schema, one_line

MAX_CHOICES = 300
_TYPES = ("string", "integer", "number", "boolean", "array", "object")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_COUNTS = ("minLength", "maxLength", "minItems", "maxItems")


def kind_of(node: Schema) -> Schema:
    given = node.get("type") or ("object" if "properties" in node else "array" if "items" in node else [])
    named = given[: len(_TYPES) + 1] if isinstance(given, list) else [given]
    kinds = [kind for kind in _TYPES if kind in named]
    found: Schema = {"type": kinds[0]} if len(kinds) == 1 else {}
    if named == ["null"]:
        return {"type": "null"}
    return found | ({"nullable": True} if "null" in named or node.get("nullable") or node.get("x-nullable") else {})


def own_keywords(node: Schema) -> Schema:
    own = kind_of(node)
    own |= {key: node[key] for key in _BOUNDS if type(node.get(key)) in (int, float)}
    own |= {key: node[key] for key in _COUNTS if type(node.get(key)) is int}
    for exclusive, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if node.get(exclusive) is True and bound in own:  # As before OpenAPI 3.1.
            own[exclusive] = own.pop(bound)
    choices = [node["const"]] if "const" in node else node.get("enum", [])
    if 0 < len(choices) <= MAX_CHOICES and (kept := [one for one in choices if isinstance(one, str | int | float)]):
        own["enum"] = list(map(str, kept)) if own.get("type") == "string" else kept
    if node.get("format") in ("date", "date-time"):
        own["format"] = node["format"]
    if node.get("readOnly"):
        own["readOnly"] = True
    # A pattern only goes into the description. It may be in another dialect, or take for ever to match.
    sentences = [one_line(node.get("description"), 300)] + [
        f"{key.capitalize()}: {one_line(str(node[key]), 60)}."
        for key in ("pattern", "default", "example")
        if isinstance(node.get(key), str | int | float) and node[key] != ""
    ]
    if description := " ".join(filter(None, sentences)):
        own["description"] = description
    return own


def all_of(parts: list[Schema]) -> Schema:
    whole: Schema = {}
    for part in parts:
        earlier, whole = whole, whole | part
        if "properties" in earlier and "properties" in part:
            both = earlier["properties"].keys() & part["properties"].keys()
            merged = {name: all_of([earlier["properties"][name], part["properties"][name]]) for name in both}
            whole["properties"] = earlier["properties"] | part["properties"] | merged
        if "required" in earlier and "required" in part:
            whole["required"] = earlier["required"] + part["required"]
    return whole


def any_of(options: list[Schema]) -> Schema:
    real = [option for option in options if option.get("type") != "null"]
    nullable: Schema = {"nullable": True} if len(real) < len(options) else {}
    if len(real) <= 1:
        return all_of([*real, nullable])
    if all("enum" in option for option in real):
        return {"enum": list(dict.fromkeys(choice for option in real for choice in option["enum"]))} | nullable
    if not all("properties" in option for option in real):
        return {"anyOf": real} | nullable
    # Alternative objects become one, so that their fields can be arguments. The system judges the mix.
    shapes: dict[str, list[Schema]] = {}
    for name, part in (pair for option in real for pair in option["properties"].items()):
        if part not in shapes.setdefault(name, []):
            shapes[name].append(part)
    required = [name for name in shapes if all(name in option.get("required", ()) for option in real)]
    properties = {name: any_of(parts) for name, parts in shapes.items()}
    return {"type": "object", "properties": properties, "required": required} | nullable


def without_read_only(schema: Schema) -> Schema:
    """Drops the fields that only the system itself may set."""
    done = {key: item for key, item in schema.items() if key not in ("readOnly", "required")}
    if "properties" in done:
        done["properties"] = {
            name: without_read_only(one) for name, one in done["properties"].items() if "readOnly" not in one
        }
        if required := [name for name in done["properties"] if name in schema.get("required", ())]:
            done["required"] = required
    if done.get("type") == "array" or "items" in done:
        done["items"] = without_read_only(done.get("items", {}))
    if "anyOf" in done:
        done["anyOf"] = list(map(without_read_only, done["anyOf"]))
    return done
