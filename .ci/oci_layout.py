"""Write an OCI image layout with the tags index (two platforms) and single, for skopeo to push."""
import gzip
import hashlib
import json
import pathlib
import sys

OCI = "application/vnd.oci.image."
root = pathlib.Path(sys.argv[1])
(root / "blobs/sha256").mkdir(parents=True)


def store(kind, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    digest = hashlib.sha256(data).hexdigest()
    (root / "blobs/sha256" / digest).write_bytes(data)
    return {"mediaType": OCI + kind, "digest": "sha256:" + digest, "size": len(data)}


def image(arch):
    empty_tar = bytes(1024)
    platform = {"os": "linux", "architecture": arch}
    layers = {"type": "layers", "diff_ids": ["sha256:" + hashlib.sha256(empty_tar).hexdigest()]}
    manifest = {
        "schemaVersion": 2,
        "mediaType": OCI + "manifest.v1+json",
        "config": store("config.v1+json", {**platform, "rootfs": layers}),
        "layers": [store("layer.v1.tar+gzip", gzip.compress(empty_tar))],
    }
    return {**store("manifest.v1+json", manifest), "platform": platform}


index = {"schemaVersion": 2, "mediaType": OCI + "index.v1+json", "manifests": [image("amd64"), image("arm64")]}
tags = {"index": store("index.v1+json", index), "single": image("amd64")}
listed = [{**item, "annotations": {"org.opencontainers.image.ref.name": tag}} for tag, item in tags.items()]
(root / "index.json").write_text(json.dumps({"schemaVersion": 2, "manifests": listed}))
(root / "oci-layout").write_text('{"imageLayoutVersion": "1.0.0"}')
