---
base:
  name: "otter-1p2d"
  measured: 2026-02-27
  time_limit: 4:30:00
  model:
    path: otter   # an alias of the cluster
    container: "acme/serve:v2.4.1"
  backend:
    prefill_environment: &environment
      TIMEOUT: '1_800'
      DEBUG: off
    decode_environment: *environment
    config: '{"mode": "full", "sizes": [1, 2]}'
  setup: |
    #!/bin/sh
    echo "ready: yes"

      exit 0
zip_override_wide:
  benchmark:
    concurrencies: [
      [4, 8],
      [16, 32]
    ]
    rate: 1.5e+3
