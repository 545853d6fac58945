- config-keys:
    - demo-fp4-b200-trt
  description:
    - "Add Demo 70B on B200"
  pr-link: https://github.com/acme/bench/pull/40

- config-keys:
    - demo-fp8-h200-sglang
  description:
    - "Add Demo 70B on H200"
  pr-link: https://github.com/acme/bench/pull/41
