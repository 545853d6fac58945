base:
  schema: 2
  engine: trtllm

override_tp4:
  roles:
    agg:
      args: { tensor_parallel_size: 4, moe_expert_parallel_size: 1 }

override_dep8:
  roles:
    agg:
      args: { tensor_parallel_size: 8, moe_expert_parallel_size: 8, enable_attention_dp: true }
