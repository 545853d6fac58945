- config-keys:
    - otter-fp8-a1-fast
    - "otter-fp4-*"
  description:
    - "Move to v2.4.1: it's 12% faster at \"long\" inputs"
    - 'Don''t cache the prefix'
    - 更新镜像 and widen the range
  pr-link: https://github.com/acme/bench/pull/7

# Run again after the outage
- config-keys: [heron-int4-a1]
  description:
  - >-
    A folded note
    over two lines
  - plain text that
    runs on
  evals-only: true
  pr-link:
    https://github.com/acme/bench/pull/8
