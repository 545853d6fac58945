name: sweeplint
description: Lint a change to benchmark configs and their changelog, with annotations and a step summary.

inputs:
  fail-on:
    description: The severity that fails the step, which is error, warning or never.
    default: error
  online:
    description: Set to true to ask registries about new images.
    default: "false"
  only:
    description: Run only these rules, separated by commas.
  disable:
    description: Do not run these rules, separated by commas.
  config:
    description: A configuration file to read instead of .sweeplint.yaml.
  base:
    description: The revision to compare with. By default it comes from the event.
  head:
    description: The revision to check. By default it is what is checked out.
  directory:
    description: The folder of the checkout.
    default: .
  binary:
    description: A sweeplint to run, such as one with your own rules. By default the action builds its own.

runs:
  using: composite
  steps:
    - if: inputs.binary == ''
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false
    # Inputs reach the script through the environment, so that none is ever read as shell code.
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ONLINE: ${{ inputs.online }}
        INPUT_ONLY: ${{ inputs.only }}
        INPUT_DISABLE: ${{ inputs.disable }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HEAD: ${{ inputs.head }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_BINARY: ${{ inputs.binary }}
