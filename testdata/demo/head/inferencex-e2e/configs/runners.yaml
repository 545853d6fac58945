labels:
  cluster:h200-lab:
    - h200-lab_0
  cluster:b200-lab:
    - b200-lab_0
clusters:
  h200-lab:
    gpus-per-node: 8
    arch: x86_64
    scheduler: slurm
    slurm: { partition: batch, exclusive: true }
  b200-lab:
    gpus-per-node: 8
    arch: x86_64
    scheduler: slurm
    slurm: { partition: batch, exclusive: true }
