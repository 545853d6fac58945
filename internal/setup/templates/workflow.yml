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

# Runs for one commit of a pull request take turns, so that the latest labels have the last word.
# None is cancelled midway, since a cancelled check blocks the merge. Every other run is alone in its group.
concurrency:
  group: sweeplint-${{ github.event.pull_request.number }}-${{ github.event.pull_request.head.sha || github.run_id }}
  cancel-in-progress: false

jobs:
  sweeplint:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # waivers stand in the commit messages
          persist-credentials: false
      - uses: <your-org>/sweeplint@<commit>
        with:
          fail-on: error # never, for an advisory start
