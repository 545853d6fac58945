benchmark:
  type: custom
  command: bash fixed_multi.sh
