demo-fp8-h200-vllm:
  image: vllm/vllm-openai:v0.20.0
  model: acme/Demo-70B
  model-prefix: demo
  runner: h200
  precision: fp8
  framework: vllm
  multinode: false
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
      - { tp: 8, conc-start: 4, conc-end: 128 }

demo-fp4-b200-trt:
  image: nvcr.io/acme/trt:1.2
  model: acme/Demo-70B-FP4
  model-prefix: demo
  runner: b200
  precision: fp4
  framework: trt
  multinode: false
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
      - { tp: 4, conc-list: [1, 4, 16] }
      - { tp: 8, ep: 8, dp-attn: true, conc-start: 32, conc-end: 1024 }
