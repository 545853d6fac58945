"""The time that images --newest takes against a slow registry with long lists of tags."""
import collections
import hashlib
import http.server
import json
import threading
import time
import urllib.parse

from .flatrepo import CHANGELOG, MASTER, config, entry
from .measure import git, median_seconds, run

TAGS, IMAGES, LATENCY, PAGE_SIZE = 5000, 91, 0.1, 1000
REPOSITORIES = 15


def commit(number):
    return hashlib.sha1(str(number).encode()).hexdigest()


def made_up_tag(number):
    """Return a tag of one of the families that the engines' publishers use. A greater number gives a newer tag."""
    version = f"{number // 500}.{number // 50 % 10}.{number % 50}"
    date = time.strftime("%Y%m%d", time.gmtime(1.75e9 + number * 10800))
    families = (
        f"v{version}", f"v{version}-cu130", f"v{version}.post1-rocm720-mi35x", f"{version}rc3", f"v{version}-rocm720-mi35x-{date}",
        f"nightly-dev-cu13-{date}-{commit(number)[:8]}", f"nightly_{date}1030", f"model-{number}", f"sha256-{commit(number)}.sig", f"nightly-{commit(number)}",
    )
    return families[number % len(families)]


def serve(requests):
    """Start a registry on loopback that wants a token, and count its requests by method. Every repository has the same tags."""
    tags = sorted(["nightly", *(made_up_tag(number) for number in range(1, TAGS))])
    newest_nightly = made_up_tag(TAGS - 1)
    configuration = json.dumps({"os": "linux", "architecture": "amd64", "config": {"Labels": {"build.commit": commit(TAGS - 1)}}}).encode()

    def digest(data):
        return "sha256:" + hashlib.sha256(data).hexdigest()

    def manifest(tag):
        descriptor = {"mediaType": "application/vnd.oci.image.config.v1+json", "digest": digest(configuration), "size": len(configuration)}
        return json.dumps({"schemaVersion": 2, "config": descriptor, "layers": [], "annotations": {"tag": tag}}).encode()

    manifests = {tag: manifest(newest_nightly if tag == "nightly" else tag) for tag in tags}
    manifests |= {digest(data): data for data in manifests.values()}

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            requests[self.command] += 1
            time.sleep(LATENCY)
            url = urllib.parse.urlparse(self.path)
            name = url.path.rsplit("/", 1)[1]
            if url.path == "/token":
                self.answer(200, b'{"token": "t"}')
            elif "Authorization" not in self.headers:
                self.answer(401, b"", {"WWW-Authenticate": f'Bearer realm="http://{self.headers["Host"]}/token"'})
            elif url.path.endswith("/tags/list"):
                self.list_tags(url)
            elif "/blobs/" in url.path:
                self.answer(200, configuration)
            elif name in manifests:
                self.answer(200, manifests[name], {"Content-Type": "application/vnd.oci.image.manifest.v1+json", "Docker-Content-Digest": digest(manifests[name])})
            else:
                self.answer(404, b"")

        do_HEAD = do_GET

        def list_tags(self, url):
            last = urllib.parse.parse_qs(url.query).get("last", [""])[0]
            page = [tag for tag in tags if tag > last][:PAGE_SIZE]
            headers = {}
            if page and page[-1] != tags[-1]:
                headers["Link"] = f'<{url.path}?n={PAGE_SIZE}&last={page[-1]}>; rel="next"'
            self.answer(200, json.dumps({"name": "any", "tags": page}).encode(), headers)

        def answer(self, status, body, headers=None):
            self.send_response(status)
            for header in ({"Content-Length": len(body)} | (headers or {})).items():
                self.send_header(*header)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    class Server(http.server.ThreadingHTTPServer):
        request_queue_size = 128

    server = Server(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"127.0.0.1:{server.server_port}"


def generate(root):
    """Create a repository with as many images as InferenceX has."""
    (root / "configs").mkdir(parents=True)
    configs = [config(i, 1).replace("acme/serve:v1", f"acme/serve-{i % REPOSITORIES}:{made_up_tag(i + 1)}") for i in range(IMAGES)]
    (root / MASTER).write_text("".join(configs))
    (root / CHANGELOG).write_text(entry(1, "demo-*").lstrip())
    git(root, "init", "-qb", "main")
    git(root, "add", ".")
    git(root, "commit", "-qm", "Add the configs")
    return root


def newest(bench):
    def images(repo, *flags):
        return json.loads(run([bench.binary, "images", "--format", "json", *flags], repo).stdout)["images"]

    repo = bench.repo
    if len(images(repo)) < IMAGES // 2:
        repo = generate(bench.scratch / "images")
    requests = collections.Counter()
    address = serve(requests)
    # Every registry gets the mirror, so that no real host is contacted.
    hosts = {image["repository"].partition("/")[0] for image in images(repo) if image["repository"]}
    flags = ["--newest", *(f"--mirror={host}={address}" for host in hosts)]
    statuses = collections.Counter(image["newest_status"] for image in images(repo, *flags))
    sent = dict(requests)
    took = median_seconds([bench.binary, "images", *flags], repo, 5, (0,))
    print(f"images --newest for {statuses.total()} images, with {TAGS} tags a repository and {LATENCY * 1000:.0f} ms a request: {took:.1f} s")
    print(f"  {sent['GET']} GET and {sent.get('HEAD', 0)} HEAD requests; " + ", ".join(f"{count} {status}" for status, count in statuses.items()))
