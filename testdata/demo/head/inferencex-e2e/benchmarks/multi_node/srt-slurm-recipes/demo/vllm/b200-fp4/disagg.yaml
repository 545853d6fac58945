schema: 2
engine: vllm
roles:
  prefill:
    nodes: 1
    args: { tensor-parallel-size: 8 }
  decode:
    nodes: 2
    args: { tensor-parallel-size: 8 }
