"""Apply the suggestions of the rdjson on standard input by their lines and byte columns, as reviewdog does."""
import collections
import json
import pathlib
import sys

by_path = collections.defaultdict(list)
for diagnostic in json.load(sys.stdin)["diagnostics"]:
    by_path[diagnostic["location"]["path"]] += diagnostic.get("suggestions", [])

for path, suggestions in by_path.items():
    data = pathlib.Path(path).read_bytes()
    lines = data.splitlines(keepends=True)

    def offset(position):
        line, column = position["line"] - 1, position["column"] - 1
        if column > len(lines[line].rstrip(b"\n")):
            sys.exit(f"{path}: {position} is past the end of its line")
        return sum(map(len, lines[:line])) + column

    edits = [(offset(s["range"]["start"]), offset(s["range"]["end"]), s.get("text", "")) for s in suggestions]
    for start, end, text in sorted(edits, reverse=True):
        data = data[:start] + text.encode() + data[end:]
    pathlib.Path(path).write_bytes(data)
