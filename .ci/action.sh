#!/usr/bin/env bash
# The action's steps must get the right binary in each of three ways, and run it on what actions/checkout leaves.
set -euo pipefail
# shellcheck source=.ci/github/standins.sh
. "$(dirname "$0")/github/standins.sh"

serve_releases
demo_pull_request
finding='^::error file=configs/nvidia-master.yaml,line=17,.*title=image-spelling::'

# used ACTION... requires that the last run used just these actions, and no go that setup-go did not bring.
used() {
  local actions
  actions=$(sed -n 's,^uses actions/,,p' "$scratch/output" | xargs)
  [ "$actions" = "$*" ] || fail "the run used '$actions', want '$*'"
  [ ! -e "$scratch/go-was-called" ] || fail "the run called go"
}

# With learn=false, the only cache that these runs use is the binary's.
step "cold: it builds, and saves the binary although the check fails"
GOOS=plan9 GOFLAGS=-mod=vendor expect 1 "$finding" runner action learn=false
used cache/restore setup-go cache/save
expect 0 '^\| error \| sweep-label \|' cat "$GITHUB_STEP_SUMMARY"

step "from the cache"
expect 1 "$finding" runner action learn=false
used cache/restore
STANDIN_ACTION_REPOSITORY='' expect 1 'the action is a local one' runner action learn=false
used cache/restore

step "from a release"
publish_release
asset=$release/sweeplint-linux-$(go env GOARCH)
expect 1 "$finding" runner action learn=false
used

# GitHub unpacks the action elsewhere, and later commits that leave the source alone keep the release.
export STANDIN_ACTION=$scratch/action
mkdir "$STANDIN_ACTION"
tar -c -C "$project" --exclude=./.git --exclude=./dist . | tar -x -C "$STANDIN_ACTION"
echo more | tee -a "$STANDIN_ACTION"/{README.md,docs/checking.md,docs_test.go} >/dev/null
expect 1 '^verified sweeplint-linux-' runner action learn=false
used

step "a wrong checksum is refused"
mv "$asset" "$scratch/asset"
printf '#!/bin/sh\ntouch "%s"\n' "$scratch/ran" >"$asset"
expect 2 '^::error::sweeplint-linux-.* does not have the checksum' runner action learn=false
used
if [ -e "$scratch/ran" ] || [ -e "$RUNNER_TEMP/sweeplint-bin/sweeplint" ]; then fail "the wrong binary was run or kept"; fi

step "a release without its binary leaves it to the cache"
rm "$asset"
expect 1 "$finding" runner action learn=false
used cache/restore
mv "$scratch/asset" "$asset"

step "other source takes neither the release nor the cached binary"
sed -i 's/^func main() {/func main() { println("of other source");/' "$STANDIN_ACTION/cmd/sweeplint/main.go"
expect 1 '^of other source' runner action learn=false
used cache/restore setup-go cache/save
STANDIN_ACTION=$project

step "the source's hash covers every file that the build reads"
# shellcheck disable=SC2016 # the variables are the template's
files='{{if and .Module .Module.Main}}{{range .GoFiles}}{{println $.Dir .}}{{end}}{{range .EmbedFiles}}{{println $.Dir .}}{{end}}{{end}}'
go list -C "$project" -deps -f "$files" ./cmd/sweeplint | sed -E "s,^$project(.*) ,.\1/," >"$scratch/read"
printf './%s\n' go.mod go.sum >>"$scratch/read"
expect 0 '^\./schema/.*\.json$' cat "$scratch/read"
missed=$(cut -c 67- "$release/SOURCES" | sort | comm -13 - <(sort -u "$scratch/read"))
[ -z "$missed" ] || fail "the hash leaves out: $missed"

step "on macOS, where there may be no sha256sum"
mkdir "$scratch/macos"
for program in bash dirname find sort xargs shasum cut mkdir rm sed mktemp curl awk chmod mv; do
  ln -s "$(command -v "$program")" "$scratch/macos"
done
expect 0 '^verified sweeplint-darwin-arm64 ' env PATH="$scratch/macos" RUNNER_OS=macOS RUNNER_ARCH=ARM64 ACTION_REPOSITORY=acme/sweeplint \
  GITHUB_PATH=/dev/null GITHUB_OUTPUT=/dev/null bash "$project/scripts/action-download.sh"

step "inputs"
expect 0 '^check --format=github --fail-on=error --online=true --directory=\.$' runner action binary=/bin/echo
used cache/restore
expect 0 ' --online=false ' runner action binary=/bin/echo learn=false online=false
used
expect 0 '^learn --online=true ' runner action binary=/bin/echo learn= online=
expect 0 ' --fail-on=a --online=b --only=c --disable=d --config=e --config-from=f --base=g --head=h --directory=i$' \
  runner action binary=/bin/echo fail-on=a online=b only=c disable=d config=e config-from=f base=g head=h directory=i
expect 0 '^[0-9]+ errors, .* against main' runner action fail-on=never
expect 2 'unknown rule' runner action "only=\$(touch ran)"
[ ! -e ran ] || fail "an input was run as shell code"
git clone -q --depth 1 "file://$scratch/repo" "$scratch/one"
expect 2 'fetch-depth' runner action directory=../one

step "later steps find sweeplint on the PATH"
echo 'jobs: {later: {steps: [{uses: acme/sweeplint@v1, with: {fail-on: never}}, {run: command -v sweeplint}]}}' >"$scratch/later.yml"
expect 0 "^$RUNNER_TEMP/" runner job "$scratch/later.yml" later

step "by default the base's configuration counts"
binary=binary=$(command -v sweeplint)
echo 'rules: {image-spelling: off}' >>.sweeplint.yaml
expect 1 "$finding" runner action "$binary"
expect 0 'checked by the edited rules' runner action "$binary" config-from=head disable=sweep-label fail-on=never
if grep -q "$finding" "$scratch/output"; then fail "config-from=head did not switch the rule off"; fi

step "online: a tag that the registry lacks fails, and a registry that is down is annotated"
unset GITHUB_EVENT_NAME GITHUB_EVENT_PATH GITHUB_SHA GITHUB_BASE_REF
cd "$scratch/repo"
git checkout -q main
printf '%s\n' "$no_sources" "registries: {allow: [], mirrors: {docker.io: '${GITHUB_SERVER_URL#http://}'}}" >.sweeplint.yaml
git commit -qam 'use the registry on loopback'
sed -i 's,image: vllm/vllm-openai:.*,image: acme/serve:mistyped,' configs/nvidia-master.yaml
expect 1 '^::error .*title=image-exists::.*acme/serve:mistyped' runner action "$binary" only=image-exists
sed -i 's,acme/serve:mistyped,down/serve:v1,' configs/nvidia-master.yaml
expect 0 '^::warning .*title=not checked::.*down/serve:v1.*HTTP 503' runner action "$binary" only=image-exists
git checkout -q .

step "learn: a source that cannot be reached is annotated, and fails nothing"
engine=$scratch/engine
git init -qb main "$engine"
mkdir -p "$engine/atom/model_engine"
printf 'parser.add_argument("--option-%s")\n' {1..20} >"$engine/atom/model_engine/arg_utils.py"
git -C "$engine" add .
git -C "$engine" commit -qm source
mkdir -p benchmarks/single_node
script=benchmarks/single_node/demo_fp8_h200.sh
echo 'python3 -m atom.entrypoints.openai_server --option-1 1' >"$script"
sed -i 's,image: vllm/vllm-openai:.*,image: acme/atom:1.0,; s/framework: vllm/framework: atom/' configs/nvidia-master.yaml
cat >.sweeplint.yaml <<YAML
version: 1
$no_registries
engine-commits: {"acme/atom:1.0": "$(git -C "$engine" rev-parse HEAD)"}
sources: {atom: "$engine", vllm: "off", sglang: "off", trtllm: "off", dynamo: "off", srt-slurm: "off"}
YAML
git add .
git commit -qm 'run ATOM'
git checkout -qb flag
sed -i 's/--option-1/--no-such-option/' "$script"
append_entry 42 'Use another option'
git commit -qam flag
mv "$engine" "$engine.away"
expect 0 '^::warning title=unchecked::Not everything could be learnt.*%0A.*atom' runner action "$binary" only=engine-argument
used cache/restore
mv "$engine.away" "$engine"

step "learn: it finds the flag and saves although the check fails"
refused='^::error .*title=engine-argument::.*--no-such-option'
expect 0 'not learnt' runner action "$binary" learn=false only=engine-argument
used
expect 1 "$refused" runner action "$binary" only=engine-argument
used cache/restore cache/save

step "learn: the next run needs no source, and saves nothing"
rm -r "$XDG_CACHE_HOME" "$engine"
expect 1 "$refused" runner action "$binary" only=engine-argument
used cache/restore
expect 0 '^learn --online=true --config=e --config-from=f --base=g --head=h --directory=i$' \
  runner action binary=/bin/echo config=e config-from=f base=g head=h directory=i

step "parent: what a fork takes from it counts as old"
export GITHUB_SERVER_URL=file://$scratch/hub GITHUB_REPOSITORY=lab/bench
git checkout -qb sync main
sed -i 's,acme/atom:1.0,acme/atom:2.0,' configs/nvidia-master.yaml
git commit -qam 'the parent forgets an entry'
git clone -q --bare . "$scratch/hub/acme/bench"
expect 1 'title=changelog-missing::' runner action "$binary" base=main
expect 1 '^::warning title=parent::cannot fetch acme/gone' runner action "$binary" base=main parent=acme/gone
expect 2 'must have the form OWNER/REPO' runner action "$binary" base=main parent=--upload-pack=x/y
expect 0 'what the head takes from upstream' runner action "$binary" base=main parent=acme/bench
