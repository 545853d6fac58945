#!/usr/bin/env bash
# The exported Go API must stay compatible with the released commit's. That API is kept in a file,
# so that a clone without the commit is checked too. After a release, name its commit below and run this with --record.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

released=bf8ee25
record=$project/.ci/released-api.zip.xz
module=github.com/sweeplint/sweeplint
version=v0.0.0-20261121134650-e1094eeca1b5

export_release() (
  mkdir "$scratch/released"
  cd "$scratch/released"
  git -C "$project" archive "$released" | tar -x
  GOFLAGS='-trimpath -buildvcs=false' apidiff -m -w "$1" "$module"
)

# compare ARGUMENT... prints apidiff's report. Its status tells only whether it could compare.
compare() { apidiff -m "$@" 2>"$scratch/errors" || fail "apidiff: $(grep -v '^Ignoring internal' "$scratch/errors")"; }

go version -m "$tools/apidiff" 2>/dev/null | grep -qF "$version" || GOBIN=$tools go install "golang.org/x/exp/cmd/apidiff@$version"

if [ "${1:-}" = --record ]; then
  export_release "$scratch/fresh.zip"
  # The packages repeat each other's types, so compressing them together takes a fraction of the room.
  python3 - "$scratch/fresh.zip" "$record" <<'PYTHON'
import io, lzma, pathlib, sys, zipfile
stored = io.BytesIO()
with zipfile.ZipFile(sys.argv[1]) as fresh, zipfile.ZipFile(stored, "w") as public:
    for name in sorted(fresh.namelist()):
        if "/internal/" not in name:
            public.writestr(zipfile.ZipInfo(name), fresh.read(name))
pathlib.Path(sys.argv[2]).write_bytes(lzma.compress(stored.getvalue()))
PYTHON
  exit
fi
python3 -c 'import lzma, sys; sys.stdout.buffer.write(lzma.open(sys.argv[1]).read())' "$record" >"$scratch/recorded.zip"

if git -C "$project" cat-file -e "$released^{commit}" 2>/dev/null; then
  export_release "$scratch/fresh.zip"
  differences=$(compare "$scratch/recorded.zip" "$scratch/fresh.zip")
  [ -z "$differences" ] || fail "the recorded API is not that of $released; run .ci/apidiff.sh --record: $differences"
  echo "ok: the recorded API is that of $released"
else
  echo "this clone lacks $released, so its API is taken as recorded"
fi

cd "$project"
breaks=$(compare -incompatible "$scratch/recorded.zip" "$module")
[ -z "$breaks" ] || fail "these changes break programs written for $released:"$'\n'"$breaks"
echo "ok: the exported API is compatible with $released"
