labels:
  h200:
    - h200_0
  b200:
    - b200_0
