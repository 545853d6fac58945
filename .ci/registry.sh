#!/usr/bin/env bash
# Tests that resolve and pin give the same digests as skopeo, and that --newest reads the tags, against Debian's docker-registry on loopback.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

address=127.0.0.1:$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
cat >"$scratch/registry.yml" <<EOF
version: 0.1
log: {level: error, accesslog: {disabled: true}}
storage: {filesystem: {rootdirectory: $scratch/storage}}
http: {addr: "$address"}
EOF
docker-registry serve "$scratch/registry.yml" >"$scratch/registry.log" 2>&1 &
server=$!
curl -sSf --noproxy '*' --retry 20 --retry-connrefused --retry-delay 1 -o /dev/null "http://$address/v2/" 2>/dev/null

python3 "$project/.ci/oci_layout.py" "$scratch/images"
push() { skopeo --insecure-policy copy --quiet --all --dest-tls-verify=false "${@:3}" "oci:$scratch/images:$1" "docker://$address/$2"; }
digest() { skopeo inspect --tls-verify=false --format '{{.Digest}}' "docker://$address/$1"; }
push index acme/trt:1.2
push index acme/trt:docker --format=v2s2
push single vllm/vllm-openai:v0.20.0
index=$(digest acme/trt:1.2)
single=$(digest vllm/vllm-openai:v0.20.0)

mirrors=(--mirror "nvcr.io=$address" --mirror "docker.io=$address")
expect 0 "digest: +$index" sweeplint resolve "${mirrors[@]}" 'nvcr.io#acme/trt:1.2'
expect 0 'platforms: +linux/amd64, linux/arm64$' sweeplint resolve "${mirrors[@]}" nvcr.io/acme/trt:1.2
expect 0 "digest: +$(digest acme/trt:docker)" sweeplint resolve "${mirrors[@]}" nvcr.io/acme/trt:docker
expect 0 "digest: +$single" sweeplint resolve "${mirrors[@]}" vllm/vllm-openai:v0.20.0
expect 1 'absent' sweeplint resolve "${mirrors[@]}" vllm/vllm-openai:v0.20.1

demo_repo
expect 0 'pinned' sweeplint pin --all "${mirrors[@]}"
expect 0 "image: nvcr.io/acme/trt:1.2@$index$" cat configs/nvidia-master.yaml
expect 0 "image: vllm/vllm-openai:v0.20.0@$single$" cat configs/nvidia-master.yaml
expect 0 '^no findings' sweeplint --all --online "${mirrors[@]}"

# The registry's own list of tags gives the newest release, and its digests give the nightly that the moving tag points to.
for tag in v0.9.0 v0.21.0 v0.22.0rc1 v0.22.0-cu130 nightly-aaaaaaa; do push single "vllm/vllm-openai:$tag"; done
for tag in nightly-bbbbbbb nightly; do push index "vllm/vllm-openai:$tag"; done
off=(--source={vllm,sglang,trtllm,atom,dynamo,srt-slurm}"=off")
expect 0 'openai:v0.20.0@.* -> v0.21.0$' sweeplint images --newest "${mirrors[@]}"
expect 0 '^Wrote' sweeplint bump '*-vllm' --newest --fail-on never "${mirrors[@]}" "${off[@]}"
expect 0 "image: vllm/vllm-openai:v0.21.0@$single$" cat configs/nvidia-master.yaml
sed -i 's/openai:v0.21.0.*/openai:nightly-aaaaaaa/' configs/nvidia-master.yaml
expect 0 ' -> nightly-bbbbbbb$' sweeplint images --newest "${mirrors[@]}"
sed -i 's/acme\/trt/acme\/absent/' configs/nvidia-master.yaml
expect 2 'acme/absent cannot be listed' sweeplint images --newest "${mirrors[@]}"
