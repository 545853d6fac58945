"""Reads a JSON list of texts, and writes what yaml.safe_load makes of each.

An answer is "refused: WHY", "recursive", "opaque", or the value in the notation of pyyaml_test.go.
"""

import datetime
import json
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


json.dump([answer(text) for text in json.load(sys.stdin)], sys.stdout)
