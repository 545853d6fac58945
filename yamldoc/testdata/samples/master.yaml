# Serving configs
otter-fp8-a1-fast:
  image: registry.example#acme/serve:v2.4.1 # pinned
  model: acme/Otter-70B
  runner: a1
  multinode: false
  router: { name: "round-robin", version: '0.3' }
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
      - &narrow { tp: 8, conc-start: 4, conc-end: 64 }
      - { tp: 4, ep: 4, dp-attn: true, conc-list: [128, 256] }

otter-fp4-b2-split:
  image: acme/serve:nightly-2026-03-14
  runner: b2
  scenarios:
    fixed-seq-len:
    - isl: 1024
      search-space:
      - <<: *narrow
        prefill:
          num-worker: 1
          additional-settings:
          - "CONFIG_FILE=recipes/otter/1p2d.yaml"
          - 'NODES=2'
        decode:
          num-worker: 2
          dram-utilization: 0.85

heron-int4-a1:
  model: acme/Heron
  runner: a1
