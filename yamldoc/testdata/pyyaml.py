"""Reads a JSON list of texts, and writes what yaml.safe_load makes of each.

An answer is "refused: WHY", "recursive", "opaque", or the value in the notation of pyyaml_test.go.
With the argument "conversions", it is what int() and float() make of the value of v.
"""

import datetime
import json
import math
import re
import struct
import sys

import yaml


class Opaque(Exception):
    """The value has a Python type that yamldoc does not model."""


def number(value):
    return "nan" if value != value else struct.pack(">d", value + 0.0).hex()


def describe_key(key):
    # Python keeps the first spelling of keys that are equal, as 1 and true are.
    return number(key) if isinstance(key, (int, float)) and abs(key) < 2**63 else describe(key)


def describe(value):
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return str(value) if -(2**63) <= value < 2**63 else "huge"
    if isinstance(value, float):
        return "float:" + number(value)
    if isinstance(value, datetime.date):
        return "date"
    if isinstance(value, str):
        # Two surrogates make one character, as they do once upstream has written them as JSON.
        return "text:" + value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode().hex()
    if isinstance(value, list):
        return "[" + " ".join(map(describe, value)) + "]"
    if isinstance(value, dict):
        return "{" + " ".join(sorted(describe_key(k) + "=" + describe(v) for k, v in value.items())) + "}"
    raise Opaque


def answer(text):
    try:
        value = yaml.safe_load(text)
    except Exception as error:  # the constructor lets Python's own errors through
        return "refused: " + ascii(str(error))
    try:
        return describe(value)
    except RecursionError:
        return "recursive"
    except Opaque:
        return "opaque"


def to_int(value):
    if isinstance(value, float) and not value.is_integer():
        raise ValueError("it has a fraction")
    if isinstance(value, str) and math.isfinite(float(value)):
        # Upstream's validator also takes text whose fraction is all zeros.
        whole, _, fraction = value.strip().partition(".")
        if re.fullmatch("[0_]*", fraction):
            value = whole
    if not -(2**63) <= int(value) < 2**63:
        raise ValueError("it is too large")
    return str(int(value))


def to_float(value):
    if not math.isfinite(float(value)):
        raise ValueError("it is not finite")
    return number(float(value))


def conversions(text):
    def attempt(convert):
        try:
            return convert(yaml.safe_load(text)["v"])
        except (ValueError, TypeError, OverflowError, yaml.YAMLError):
            return "none"

    return attempt(to_int) + " " + attempt(to_float)


ask = conversions if sys.argv[1:] == ["conversions"] else answer
json.dump([ask(text) for text in json.load(sys.stdin)], sys.stdout)
