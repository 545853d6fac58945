name: sweeplint
description: Lint a change to benchmark configs and their changelog, with annotations and a step summary.

inputs:
  fail-on:
    description: The severity that fails the step, which is error, warning or never.
    default: error
  online:
    description: Whether to ask registries about new images. A registry that cannot be reached is annotated, and fails nothing.
    default: "true"
  learn:
    description: Whether to read the engines' and srt-slurm's source, against which arguments and recipes are checked. A source that cannot be reached is annotated, and fails nothing.
    default: "true"
  parent:
    description: In a fork, the OWNER/REPO of its parent. What a change takes from the parent's default branch then counts as old.
  only:
    description: Run only these rules, separated by commas.
  disable:
    description: Do not run these rules, separated by commas.
  config:
    description: A configuration file to read instead of .sweeplint.yaml.
  config-from:
    description: Whose configuration judges the change, which is base or head. By default it is base, so that a pull request cannot relax its own check.
  base:
    description: The revision to compare with. By default it comes from the event.
  head:
    description: The revision to check. By default it is what is checked out.
  directory:
    description: The folder of the checkout.
    default: .
  binary:
    description: A sweeplint to run, such as one with your own rules. By default the action downloads, restores or builds its own.

runs:
  using: composite
  steps:
    - id: release
      if: inputs.binary == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-download.sh"
      env:
        # In a composite action, the runner's own variable for this is empty.
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - id: cache
      if: inputs.binary == '' && steps.release.outputs.downloaded != 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.release.outputs.binary }}
        key: ${{ steps.release.outputs.key }}
    - id: go
      if: steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: stable
        cache: false
    - if: steps.go.outcome == 'success'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-build.sh" "$BINARY"
      env:
        BINARY: ${{ steps.release.outputs.binary }}
    # Saved before the check, since a job with findings fails and would save nothing at its end.
    - if: steps.go.outcome == 'success'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.release.outputs.binary }}
        key: ${{ steps.release.outputs.key }}
    # Inputs reach the scripts through the environment, so that none is ever read as shell code.
    - if: inputs.parent != ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-parent.sh"
      env:
        INPUT_PARENT: ${{ inputs.parent }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
    - id: learnt
      if: inputs.learn != 'false'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-learn.sh" locate
      env:
        INPUT_BINARY: ${{ inputs.binary || steps.release.outputs.binary }}
    # Keys end in a hash of the content, so the prefix alone finds the newest entry.
    - id: restore-learnt
      if: inputs.learn != 'false'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.learnt.outputs.folder }}
        key: ${{ steps.learnt.outputs.prefix }}
        restore-keys: ${{ steps.learnt.outputs.prefix }}
    - id: learn
      if: inputs.learn != 'false'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-learn.sh" learn
      env:
        INPUT_ONLINE: ${{ inputs.online || 'true' }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_CONFIG_FROM: ${{ inputs.config-from }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HEAD: ${{ inputs.head }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_BINARY: ${{ inputs.binary || steps.release.outputs.binary }}
    - if: steps.learn.outputs.key != '' && steps.learn.outputs.key != steps.restore-learnt.outputs.cache-matched-key
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.learnt.outputs.folder }}
        key: ${{ steps.learn.outputs.key }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ONLINE: ${{ inputs.online || 'true' }}
        INPUT_ONLY: ${{ inputs.only }}
        INPUT_DISABLE: ${{ inputs.disable }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_CONFIG_FROM: ${{ inputs.config-from }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HEAD: ${{ inputs.head }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_BINARY: ${{ inputs.binary || steps.release.outputs.binary }}
