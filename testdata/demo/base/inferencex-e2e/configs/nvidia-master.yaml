demo-fp8-h200-sglang:
  image: lmsysorg/sglang:v0.6.0
  model: acme/Demo-70B
  model-prefix: demo
  runner: cluster:h200-lab
  precision: fp8
  framework: sglang
  multinode: false
  srt-recipe-dir: demo/sglang/h200-fp8
  scenarios:
    agentic-coding:
    - search-space:
      - { tp: 8, gpus-per-worker: 8, kv-offloading: none, conc-list: [16, 28], srt-recipe: agentic.yaml }

demo-fp4-b200-trt:
  image: nvcr.io/acme/trt:1.2
  model: acme/Demo-70B-FP4
  model-prefix: demo
  runner: cluster:b200-lab
  precision: fp4
  framework: trt
  multinode: false
  srt-recipe-dir: demo/trtllm/b200-fp4
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
      - { tp: 4, gpus-per-worker: 4, conc-list: [1, 4, 16], srt-recipe: 8k1k.yaml }
      - { tp: 8, gpus-per-worker: 8, ep: 8, dp-attn: true, conc-start: 32, conc-end: 1024, srt-recipe: 8k1k.yaml }

demo-fp4-b200-dynamo-vllm:
  image: vllm/vllm-openai:v0.20.0
  model: acme/Demo-70B-FP4
  model-prefix: demo
  runner: cluster:b200-lab
  precision: fp4
  framework: dynamo-vllm
  kv-p2p-transfer: nixl
  multinode: true
  disagg: true
  srt-recipe-dir: demo/vllm/b200-fp4
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
      - conc-list: [64, 128]
        srt-recipe: disagg.yaml
        prefill: { num-worker: 1, gpus-per-worker: 8, tp: 8, ep: 1, dp-attn: false }
        decode: { num-worker: 2, gpus-per-worker: 8, tp: 8, ep: 1, dp-attn: false }
