name: sweeplint

# No paths filter and no if: a required check that is skipped blocks the merge, or passes unseen.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled, ready_for_review, converted_to_draft]
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  sweeplint:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # waivers stand in the commit messages
          persist-credentials: false
      - uses: sweeplint/sweeplint@main
        with:
          fail-on: error # never, for an advisory start
