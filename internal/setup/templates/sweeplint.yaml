# sweeplint's settings. `sweeplint rules` lists the rules, and `sweeplint explain RULE` their options.
version: 1

waivers:
  # What an author may waive, always with a reason: a list of rules, all or none.
  # The required check reads this from the base, so a pull request cannot widen it for itself.
  #
  # A Sweeplint-Ignore line in a commit message covers the whole change, and no diff shows it.
  # Reverts need changelog-history. Add changelog-missing if a refactor may skip its sweep.
  commit: [changelog-history]
  # A sweeplint:ignore comment covers only its YAML node, and reviewers see it in the diff.
  comment: all

# repository: OWNER/NAME       # where pr-link must point; by default, where the latest links do
# target-branch: main

# rules:
#   image-unpinned: error      # error, warning or off
#   pr-link-pending: error     # if no merge script fills in XXX

# overrides:                   # by key, runner or framework; * is a wildcard
#   - match: {runner: "cluster:gb200-*"}
#     rules:                   # for enroot 3.x
#       image-spelling: {style: enroot}
#       image-unpinned: {pin: lock}
