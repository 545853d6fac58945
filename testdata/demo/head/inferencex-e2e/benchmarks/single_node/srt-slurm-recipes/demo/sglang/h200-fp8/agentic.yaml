base:
  schema: 2
  engine: sglang
  roles:
    agg:
      args:
        tensor-parallel-size: 8
        stream-interval: 30
  frontend: { type: sglang }
override_c16:
  benchmark:
    env: { CONC: "16" }

override_c28:
  benchmark:
    env: { CONC: "28" }
