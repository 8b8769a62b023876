"""What the names of columns, arrays and variables mean, whichever program wrote them."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

# Each role's names, as a pattern over a name in lower case with only its letters and digits.
_ROLES = {
    "x": r"x|x(pos|coord|coordinate|position)|(pos|coord|coordinate|position)x|points0|easting",
    "y": r"y|y(pos|coord|coordinate|position)|(pos|coord|coordinate|position)y|points1|northing",
    "z": r"z|z(pos|coord|coordinate|position)|(pos|coord|coordinate|position)z|points2",
    "lon": r"lon|long|lng|longitude|xlong|navlon|lonrho",
    "lat": r"lat|latitude|xlat|navlat|latrho",
    "height": r"elev|elevation|alt|altitude",
    "time": r"validtime|time|times|timeutc|datetime|timestamp|date|solutiontime",
    "time or temperature": r"t",
    "counter": r"snapshot|frame|timestep|step|month",
    "id": r"id|(sensor|station|probe|site|buoy|track|particle)(id|name|number|no)?",
    "order": r"pointindex",
    "valid if positive": r"chc|valid|isvalid|vtkvalidpointmask",
    "valid if zero": r"flags?|mask|masked|invalid",
    "ignored": r"|unnamed\d+|index|(global|pedigree|vtkoriginal)(node|element|point|cell)ids?"
    r"|objectid|(point|cell)ids?|normals|pointsmagnitude|sig2noise|s2n|snr",
}
_ROLE = re.compile("|".join(f"(?P<r{n}>{names})" for n, names in enumerate(_ROLES.values())))

AXIS_SETS = (("x", "y", "z"), ("lon", "lat"))
UNNAMED = "value"
STD_SUFFIX = "_std"
ORDER = "point_index"

# How components are named, with {} for what they share, and the vector's name if that is nothing.
_VECTORS = (
    (("{}u", "{}v", "{}w"), "velocity"),
    (("u{}", "v{}", "w{}"), "velocity"),
    (("{}x", "{}y", "{}z"), "velocity"),
    (("x{}", "y{}", "z{}"), "velocity"),
    (("{}:0", "{}:1", "{}:2"), "velocity"),
    (("eastward{}", "northward{}", "upward{}"), "velocity"),
)


class Headerless(NamedTuple):
    """A program whose tables have no row of names."""

    signature: str
    """Matches the text above the numbers."""
    columns: dict[int, tuple[str, ...]]
    """The names, by the number of columns."""
    units: Callable[[str], list[str]] = lambda _: []
    """The units of x, y and the velocity, from that text."""
    zero_is_masked: bool = False


HEADERLESS = {
    "DaVis": Headerless(
        r"#DaVis.*vector",
        {4: ("x", "y", "u", "v"), 6: ("x", "y", "z", "u", "v", "w")},
        units=lambda title: re.findall(r'"([^"]*)"', title)[1::2],
        zero_is_masked=True,
    ),
    "OpenPIV": Headerless(
        r"", {2: ("x", "y"), 4: ("x", "y", "u", "v"), 5: ("x", "y", "u", "v", "sig2noise")}
    ),
}

MISSING_TEXTS = (
    *("", "NaN", "nan", "NAN", "-nan", "NA", "N/A", "n/a", "na", "null", "NULL", "None"),
    *("-", "--", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
)
FILL_NUMBERS = (-99999.0, -9999.9, -9999.0, -999.9, -999.0)
FILL_MAGNITUDE = 1e30  # NetCDF's and OpenFOAM's defaults are beyond this.
SUMMARY_ROW = re.compile(r"\s*(grand )?(totals?|sum|average|mean)\s*:?\s*", re.IGNORECASE)

_BRACKETED_UNIT = re.compile(r"(.*\S)\s*(?:\[([^\[\]]*)\]|\((?!\d\))([^()]*)\))", re.DOTALL)
_TRAILING_UNIT = re.compile(r"(.*\S)\s+([cmµu]?m(?:/m?s)?|pixels?|px|m?s|[hk]?Pa|K|°[CF])")


def split_unit(label: Any) -> tuple[str, str]:
    """("U", "m/s") from "U [m/s]", "U (m/s)" or "U m/s"."""
    text = str(label).strip()
    if match := _BRACKETED_UNIT.fullmatch(text) or _TRAILING_UNIT.fullmatch(text):
        return match[1], next(unit for unit in match.groups()[1:] if unit is not None).strip()
    return text, ""


def join_unit(name: str, unit: str) -> str:
    """A label that `split_unit` takes apart again."""
    return f"{name} [{unit}]" if unit or split_unit(name)[0] != name else name


def role_of(name: str) -> str | None:
    """None for an ordinary variable."""
    # "x*", "t+" and "t'" are scaled or fluctuating quantities, so such marks are kept.
    match = _ROLE.fullmatch(re.sub(r"[\s_:.#-]", "", name.lower()))
    return list(_ROLES)[int(str(match.lastgroup)[1:])] if match else None


def names_the_globe(axes: Sequence[str]) -> bool:
    return (role_of(axes[0]), role_of(axes[1])) == ("lon", "lat")


def component_names(name: str, count: int) -> list[str]:
    """For an array with `count` components."""
    suffixes = "xyz"[:count] if count <= 3 else map(str, range(count))
    return [f"{name}_{suffix}" for suffix in suffixes] if count > 1 else [name]


def find_vectors(names: Sequence[str]) -> dict[str, tuple[str, ...]]:
    by_lower = {name.lower(): name for name in names}
    vectors: dict[str, tuple[str, ...]] = {}
    for patterns, unnamed in _VECTORS:
        before, after = patterns[0].split("{}")
        for name in names:
            if not (name.lower().startswith(before) and name.lower().endswith(after)):
                continue
            shared = name[len(before) : len(name) - len(after)]
            found = [by_lower.pop(p.format(shared).lower(), None) for p in patterns]
            parts = tuple(part for part in found if part)
            if len(parts) < 2 or not found[0]:
                by_lower.update({part.lower(): part for part in parts})
            else:
                title = shared.strip("_-. ") or unnamed
                vectors[title if title[0].isalpha() else unnamed + title] = parts
    return vectors


def along_axes(components: Sequence[str], axes: Sequence[str]) -> list[str]:
    """A vector's component for each axis, so u and w in an x-z plane. Empty if it has too few."""
    if len(components) == 3 and len(axes) == 2 and set(axes) <= set("xyz"):
        return [components["xyz".index(axis)] for axis in axes]
    return list(components[: len(axes)]) if len(components) >= len(axes) else []


_SYNONYMS = (
    {"p", "pressure", "pres"},
    {"t", "temperature", "temp"},
    {"rho", "density"},
    {"lon", "longitude"},
    {"lat", "latitude"},
)


def variable_called(word: str, names: Sequence[str]) -> str | None:
    """The name that someone means by a word: itself, in another case, or its usual synonym."""
    alike = next((group for group in _SYNONYMS if word.lower() in group), set())
    meant = [name for name in names if name.lower() in {word.lower(), *alike}]
    return min(meant, key=lambda name: (name != word, name.lower() != word.lower()), default=None)
