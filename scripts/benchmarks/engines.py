"""The cost of learning an engine, and of a check that uses what was learnt. Both benchmarks need --source."""
import http.server
import json
import os
import shutil
import statistics
import subprocess
import threading

from .commands import check
from .measure import ENV, git, megabytes, run, seconds

IMAGES = {"vllm": "vllm/vllm-openai", "sglang": "lmsysorg/sglang"}
SOURCES = ("vllm", "sglang", "trtllm", "atom", "dynamo", "srt-slurm")


def use_cache(bench, name, empty=False):
    ENV["XDG_CACHE_HOME"] = str(bench.scratch / name)
    if empty:
        shutil.rmtree(ENV["XDG_CACHE_HOME"], ignore_errors=True)


def serve(folder, sent):
    """Start git's own HTTP server on loopback, and add the bytes of each answer to sent."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            path, _, query = self.path.partition("?")
            request = {
                "GIT_PROJECT_ROOT": git(folder, "rev-parse", "--absolute-git-dir").strip(), "GIT_HTTP_EXPORT_ALL": "1", "PATH_INFO": path,
                "QUERY_STRING": query, "REQUEST_METHOD": self.command, "CONTENT_TYPE": self.headers.get("Content-Type", ""),
                "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""), "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            }
            backend = ["git", "-c", "uploadpack.allowFilter=true", "-c", "uploadpack.allowAnySHA1InWant=true", "http-backend"]
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer = subprocess.run(backend, input=body, env=ENV | request, capture_output=True, check=True).stdout
            sent.append(len(answer))
            self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def learning(bench):
    for name, folder in bench.source:
        commit = git(folder, "rev-parse", "main").strip()

        def args(tag, place):
            use_cache(bench, "learning", empty=True)
            return [bench.binary, "args", f"{IMAGES[name]}:{tag}", f"--source={name}={place}", "--format", "json"]

        ours, grep = [], []
        for _ in range(5):
            ours.append(seconds(args("nightly-" + commit, folder), bench.scratch, (0,)))
            grep.append(seconds(["git", "grep", "-c", name.upper() + "_", commit], folder))
        ours, grep = statistics.median(ours), statistics.median(grep)
        print(f"{name} from a folder: {ours:.2f} s, {ours / grep:.2f} times git grep -c ({grep:.2f} s), {megabytes(args('nightly-' + commit, folder), bench.scratch):.0f} MB")
        sent = []
        url, older = serve(folder, sent), git(folder, "rev-parse", "main~100").strip()
        for label, tag in (("a full ID", "nightly-" + commit), ("a short ID, 100 commits back", "nightly-20260101-" + older[:8])):
            sent.clear()
            took = seconds(args(tag, url), bench.scratch, (0,))
            print(f"{name} from a URL, by {label}: {took:.1f} s, {sum(sent) / 1e6:.1f} MB in {len(sent)} requests")


def vocabulary(bench):
    """Time the last 20 changes of REPO for which an image can be learnt."""
    if not bench.source:
        return
    sources = [f"--source={name}={dict(bench.source).get(name, 'off')}" for name in SOURCES]
    use_cache(bench, "full")
    heads = []
    for head in git(bench.repo, "rev-list", "--first-parent", "-100", "HEAD").split()[:-1]:
        if len(heads) < 20 and any(result.get("commit") for result in json.loads(run(check(bench.binary, head, "learn", *sources), bench.repo).stdout)["results"]):
            heads.append(head)
    times = {"full": [], "empty": []}
    for head in heads * 7:
        for cache, taken in times.items():
            use_cache(bench, cache)
            taken.append(seconds(check(bench.binary, head), bench.repo))
    if heads:
        full, empty = (statistics.median(taken) for taken in times.values())
        print(f"check of {len(heads)} changes: {full * 1000:.1f} ms with their images learnt, {empty * 1000:.1f} ms without, {full / empty - 1:+.0%}")
    # The later benchmarks use the full cache, so that the engine rules run too.
    use_cache(bench, "full")


def source(text):
    name, _, folder = text.partition("=")
    if name not in IMAGES:
        raise ValueError(name)
    return name, os.path.abspath(folder)
