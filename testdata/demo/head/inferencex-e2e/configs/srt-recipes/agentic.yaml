benchmark:
  type: custom
  command: bash srt_agentic.sh
