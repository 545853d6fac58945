#!/usr/bin/env bash
# Tests that the VS Code extension can be packaged as the manual says, includes its client library, and has the binary's version.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

cp -r "$project/editors/vscode" "$scratch"
cd "$scratch/vscode"
node --check extension.js
npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier --loglevel=error >/dev/null
expect 0 'Packaged: sweeplint.vsix' npm run package
expect 0 'extension/node_modules/vscode-languageclient/package.json' python3 -m zipfile -l sweeplint.vsix
expect 0 "^sweeplint $(node -p 'require("./package.json").version')( |$)" sweeplint version
