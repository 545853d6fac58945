# sweeplint's settings. `sweeplint rules` lists the rules, and `sweeplint explain RULE` their options.
version: 1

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
