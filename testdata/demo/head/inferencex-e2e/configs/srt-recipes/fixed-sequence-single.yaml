benchmark:
  type: custom
  command: bash fixed_single.sh
