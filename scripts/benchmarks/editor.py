"""How fast the language server answers an edit, and how much memory it uses after many edits."""
import json
import pathlib
import random
import re
import statistics
import subprocess
import sys
import time

from .measure import ENV, main_files, median_seconds

EDITS = 1000


class Editor:
    """A client with one open file."""

    def __init__(self, binary, repo, path, text):
        self.server = subprocess.Popen([binary, "lsp", "--base", "HEAD"], cwd=repo, env=ENV, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri, self.version = path.as_uri(), 1
        self.send("initialize", {"rootUri": repo.as_uri(), "capabilities": {}}, id=1)
        self.send("textDocument/didOpen", {"textDocument": {"uri": self.uri, "languageId": "yaml", "version": 1, "text": text}})
        self.findings()

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def findings(self):
        """Wait for the findings of the buffer's last version."""
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            params = json.loads(self.server.stdout.read(int(header.split(b":")[1]))).get("params", {})
            if (params.get("uri"), params.get("version")) == (self.uri, self.version):
                return params["diagnostics"]
        sys.exit("the server has ended")

    def replace_line(self, number, text):
        self.version += 1
        lines = {"start": {"line": number, "character": 0}, "end": {"line": number + 1, "character": 0}}
        self.send("textDocument/didChange", {"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [{"range": lines, "text": text}]})
        return self.findings()

    def close(self):
        """End the server, and return its peak size in MB."""
        peak = re.search(r"VmHWM:\s*(\d+)", pathlib.Path(f"/proc/{self.server.pid}/status").read_text())
        self.server.communicate()
        return int(peak[1]) / 1024


def edits(bench):
    files = main_files(bench.repo)
    master = max((bench.repo / name for name in files if name.endswith("-master.yaml")), key=lambda path: path.stat().st_size)
    plain = master.read_text()
    before, first, between, second, after = re.split(r"(?m)(?<=^  precision: )(\w+)", plain, maxsplit=2)
    anchored = f"{before}&shared {first}{between}{'*shared' if first == second else second}{after}"
    slow = median_seconds([bench.yamllint, *files], bench.repo, 3)
    print(f"yamllint on {len(files)} files: {slow:.2f} s")
    for name, text in {"as it is": plain, "with an anchor": anchored}.items():
        editor, lines, times = Editor(bench.binary, bench.repo, master, text), text.splitlines(keepends=True), []
        images, pick = [n for n, line in enumerate(lines) if line.startswith("  image:")], random.Random(1)
        # Each config gets nine new images, and then its original image again.
        for _ in range(EDITS // 10):
            number = pick.choice(images)
            for line in [f"  image: acme/serve:v{len(times) + i}\n" for i in range(9)] + [lines[number]]:
                start = time.perf_counter()
                findings = editor.replace_line(number, line)
                times.append(time.perf_counter() - start)
                if line != lines[number] and not any(f["range"]["start"]["line"] == number for f in findings):
                    sys.exit(f"no finding for the unpinned image in line {number + 1}")
        fast, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"  an edit of the master {name}: {fast * 1000:.0f} ms, {slow / fast:.0f} times as fast, 95 in 100 within {high * 1000:.0f} ms, {editor.close():.0f} MB after {EDITS}")
