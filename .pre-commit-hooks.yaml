# One process sees the whole change, and runs also for a commit that only deletes.
# No stages are named: pre-commit 3.0 and 4 have no spelling of them in common.
- id: sweeplint
  name: sweeplint
  description: Lint the staged change to benchmark configs and their changelog.
  entry: sweeplint check --staged
  language: golang
  pass_filenames: false
  always_run: true
  verbose: true # or warnings would be hidden
  minimum_pre_commit_version: 3.0.0

- id: sweeplint-fix
  name: sweeplint --fix
  description: Lint the staged change, and mend what can be mended.
  entry: sweeplint check --staged --fix
  language: golang
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.0.0

- id: sweeplint-system
  name: sweeplint
  description: Lint the staged change with the sweeplint that is on the PATH.
  entry: sweeplint check --staged
  language: system
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.0.0
