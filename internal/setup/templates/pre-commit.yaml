- repo: local
  hooks:
    - id: sweeplint
      name: sweeplint
      entry: sweeplint check --staged
      language: system
      pass_filenames: false
      always_run: true
      verbose: true
