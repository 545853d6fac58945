# shellcheck shell=bash
# Stands in for GitHub in the CI scripts: its expressions, runner, cache and releases.
# shellcheck source=.ci/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

# The packages are installed beside a copy, so that the project's tree stays clean.
command -v npm >/dev/null || fail "node and npm are missing; run .ci/install.sh"
github=$scratch/github
cp -r "$project/.ci/github" "$github"
(cd "$github" && npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier --loglevel=error >/dev/null)

# What the action learns must not mix with the user's own cache. Go keeps its cache.
GOCACHE=$(go env GOCACHE)
export GOCACHE XDG_CACHE_HOME=$scratch/user-cache

mkdir "$scratch"/{temp,cache,releases,tripwire}
export RUNNER_TEMP=$scratch/temp RUNNER_OS=Linux RUNNER_ARCH=X64 GITHUB_REPOSITORY=acme/bench
[ "$(uname -m)" = x86_64 ] || RUNNER_ARCH=ARM64
STANDIN_GO=$(go env GOROOT)/bin
export STANDIN_GO STANDIN_CACHE=$scratch/cache STANDIN_ACTION=$project STANDIN_ACTION_REPOSITORY=acme/sweeplint

# Until setup-go has run, a call of go fails and is recorded.
printf '#!/bin/sh\ntouch "%s"\nexit 1\n' "$scratch/go-was-called" >"$scratch/tripwire/go"
chmod +x "$scratch/tripwire/go"
# Git may read only folders, so that no step can reach a real source. Registries are ruled out by the base's configuration.
runner() { GIT_ALLOW_PROTOCOL=file PATH=$scratch/tripwire:$PATH node "$github/runner.mjs" "$@"; }

# serve_releases serves $scratch/releases/TAG/ASSET.
serve_releases() {
  mkfifo "$scratch/address"
  node "$github/releases.mjs" "$scratch/releases" >"$scratch/address" &
  server=$!
  read -r GITHUB_SERVER_URL <"$scratch/address"
  export GITHUB_SERVER_URL no_proxy=127.0.0.1${no_proxy:+,$no_proxy}
}

project_version() { go run -C "$project" -buildvcs=false ./cmd/sweeplint version | cut -d ' ' -f 2; }

# publish_release builds the project's release, and sets release to its folder.
publish_release() {
  release=$scratch/releases/v$(project_version)
  bash "$project/scripts/release.sh" "$release" >/dev/null
}

# The action learns and goes online by default, so each base has these settings, or others that name only folders and loopback.
no_sources='sources: {vllm: off, sglang: off, trtllm: off, atom: off, dynamo: off, srt-slurm: off}'
no_registries='registries: {allow: []}'

# demo_pull_request leaves the demo's faults as pull request 42, and enters a clone of its trial merge.
demo_pull_request() {
  demo_repo
  printf '%s\n' "$no_sources" "$no_registries" >.sweeplint.yaml
  git add .sweeplint.yaml
  git commit -qm 'contact nothing'
  git branch -f main
  cp -r "$project/testdata/flat/head/." .
  git commit -qam faults
  git checkout -q main
  sed -i '1i # A line that the pull request does not have.' configs/nvidia-master.yaml
  git commit -qam 'main moves on'
  git checkout -qb trial
  git merge -q --no-ff --no-edit work
  pull_request_event acme/bench "$(git rev-parse work)"
  GITHUB_SHA=$(git rev-parse HEAD)
  export GITHUB_SHA GITHUB_ACTIONS=true GITHUB_EVENT_NAME=pull_request GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=$scratch/summary.md
  git clone -q --depth 2 "file://$PWD" "$scratch/two"
  cd "$scratch/two" || exit
}

# pull_request_event REPOSITORY COMMIT writes the event for that head, with two labels that exclude each other.
pull_request_event() {
  export GITHUB_EVENT_PATH=$scratch/event.json
  cat >"$GITHUB_EVENT_PATH" <<JSON
{"pull_request": {"number": 42, "state": "open", "labels": [{"name": "full-sweep-enabled"}, {"name": "full-sweep-fail-fast"}],
  "base": {"ref": "main", "sha": "$(git -C "$scratch/repo" rev-parse main~1)", "repo": {"full_name": "acme/bench"}},
  "head": {"sha": "$2", "repo": {"full_name": "$1"}}}}
JSON
}
