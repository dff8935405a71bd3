name: Lookgate
description: A merge gate that reads a pull request and looks at it
branding:
  icon: eye
  color: blue

inputs:
  job:
    description: The part of the gate that this job runs. One of render, review, publish, command, prove, ask, push, draft and offer.
    required: true
  token:
    description: Fetches commits and calls GitHub. The step that runs the project's code never gets it.
    default: ${{ github.token }}
  mode:
    description: For publish and command. gate or advisory, in place of the config's mode.
  model:
    description: For review, prove, ask and draft. The model's name, in place of the config's.
  api-key:
    description: For review, ask and draft. The key of the model's endpoint.
  base-url:
    description: For review, ask and draft. The address of an OpenAI-compatible endpoint.
  review-artifact:
    description: For publish. The review job's artifact-id output.
  request:
    description: For prove, ask and push. The command job's request output. For draft and offer, one of its lessons.
  draft:
    description: For offer. The draft job's draft output.
  resume:
    description: For prove, ask and push. The artifact-id output of the job before.
  out:
    description: The folder for the report. By default it is outside the workspace.

outputs:
  verdict:
    description: pass, fail or incomplete. Empty when there was nothing to gate.
    value: ${{ steps.publish.outputs.verdict || steps.render.outputs.verdict || steps.review.outputs.verdict }}
  errors:
    description: The number of new errors in the report, dismissed ones included.
    value: ${{ steps.merge.outputs.errors || steps.render.outputs.errors || steps.review.outputs.errors }}
  warnings:
    description: The number of new warnings in the report, dismissed ones included.
    value: ${{ steps.merge.outputs.warnings || steps.render.outputs.warnings || steps.review.outputs.warnings }}
  report-path:
    description: The folder that holds report.json, report.html, images/ and posters/.
    value: ${{ steps.prepare.outputs.out }}
  report-url:
    description: The address of that folder as an artifact.
    value: ${{ steps.upload.outputs.artifact-url }}
  artifact-id:
    description: The id of that artifact.
    value: ${{ steps.upload.outputs.artifact-id || steps.round.outputs.artifact-id }}
  request:
    description: From command. The fix that was asked for, as JSON. Empty when none was.
    value: ${{ steps.command.outputs.request }}
  lessons:
    description: From command. The lessons that were asked for, as a JSON list. Empty when none was.
    value: ${{ steps.command.outputs.lessons }}
  draft:
    description: From draft. The rule or exception, or why there is none, as JSON.
    value: ${{ steps.draft.outputs.draft }}
  open:
    description: From prove and ask. true when the next job has something to do.
    value: ${{ steps.prove.outputs.open || steps.ask.outputs.open }}

runs:
  using: composite
  steps:
    # A JavaScript action runs on the runner's own Node 24. Borrowing that leaves the job's PATH alone.
    - name: Find Node 24
      id: node
      uses: actions/github-script@ed597411d8f924073f98dfc5c65a23a2325f34cd # v8.0.0
      with:
        script: return process.execPath
        result-encoding: string

    # The runner tells only JavaScript actions. A server that names no mode lets every job write.
    - name: Learn what this job may do to the cache
      id: cache
      if: inputs.job == 'prove'
      uses: actions/github-script@ed597411d8f924073f98dfc5c65a23a2325f34cd # v8.0.0
      with:
        script: |
          const { ACTIONS_CACHE_MODE, ACTIONS_CACHE_URL, ACTIONS_CACHE_SERVICE_V2 } = process.env
          return ACTIONS_CACHE_MODE || (ACTIONS_CACHE_URL || ACTIONS_CACHE_SERVICE_V2 ? 'write' : 'none')
        result-encoding: string

    - name: Unpack Lookgate
      id: unpack
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/unpack.sh"
      env:
        LOOKGATE_JOB: ${{ inputs.job }}

    # Only render restores caches. The project's code can save one under any key, and an archive can
    # hold any path, so a job with a secret or a write token must never unpack one.
    - name: Restore npm's downloads
      id: downloads
      if: inputs.job == 'render'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/lookgate/npm
        key: lookgate-npm-${{ runner.os }}-${{ runner.arch }}-${{ steps.unpack.outputs.lockfile }}

    - name: Install Lookgate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        LOOKGATE_NODE: ${{ steps.node.outputs.result }}
        LOOKGATE_JOB: ${{ inputs.job }}

    - name: Save npm's downloads
      if: inputs.job == 'render' && github.event_name == 'pull_request' && steps.downloads.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/lookgate/npm
        key: ${{ steps.downloads.outputs.cache-primary-key }}

    - name: Answer commands
      id: command
      if: inputs.job == 'command'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" command'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        LOOKGATE_MODE: ${{ inputs.mode }}

    - name: Draft a rule from the lesson
      id: draft
      if: inputs.job == 'draft'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" draft'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        LOOKGATE_REQUEST: ${{ inputs.request }}
        LOOKGATE_MODEL: ${{ inputs.model }}
        OPENAI_API_KEY: ${{ inputs.api-key }}
        OPENAI_BASE_URL: ${{ inputs.base-url }}

    - name: Offer the rule
      if: inputs.job == 'offer'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" offer'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        LOOKGATE_REQUEST: ${{ inputs.request }}
        LOOKGATE_DRAFT: ${{ inputs.draft }}

    - name: Find the pull request and fetch its commits
      id: prepare
      if: inputs.job != 'command' && inputs.job != 'draft' && inputs.job != 'offer'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" prepare'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        LOOKGATE_JOB: ${{ inputs.job }}
        LOOKGATE_OUT: ${{ inputs.out }}
        LOOKGATE_REQUEST: ${{ inputs.request }}

    - name: Restore earlier renders
      id: renders
      if: inputs.job == 'render' && github.event_name == 'pull_request' && steps.prepare.outputs.plan
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/lookgate/cache
        key: lookgate-render-${{ github.event.pull_request.number }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: lookgate-render-${{ github.event.pull_request.number }}-

    - name: Render the pages and posters, and run the project's steps
      id: render
      if: inputs.job == 'render' && steps.prepare.outputs.plan
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" render'
      env:
        GITHUB_TOKEN: ''
        LOOKGATE_PLAN: ${{ steps.prepare.outputs.plan }}
        LOOKGATE_CACHE_DIR: ${{ runner.temp }}/lookgate/cache

    - name: Save the renders
      if: steps.render.outputs.cached == 'true' && github.event_name == 'pull_request'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/lookgate/cache
        key: ${{ steps.renders.outputs.cache-primary-key }}

    - name: Review the diff
      id: review
      if: inputs.job == 'review' && steps.prepare.outputs.plan
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" review'
      env:
        LOOKGATE_PLAN: ${{ steps.prepare.outputs.plan }}
        LOOKGATE_CACHE_DIR: ${{ runner.temp }}/lookgate/cache
        LOOKGATE_MODEL: ${{ inputs.model }}
        OPENAI_API_KEY: ${{ inputs.api-key }}
        OPENAI_BASE_URL: ${{ inputs.base-url }}

    # A report that does not arrive makes the verdict incomplete, so these two may fail.
    - name: Download the render's report
      if: inputs.job == 'publish' && steps.prepare.outputs.plan
      continue-on-error: true
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        name: lookgate-render
        path: ${{ runner.temp }}/lookgate/parts/render
        run-id: ${{ github.event.workflow_run.id || github.run_id }}
        github-token: ${{ github.event_name == 'workflow_run' && inputs.token || '' }}

    # By id, because code in the render job could upload an artifact under the review's name.
    - name: Download the review's report
      if: inputs.job == 'publish' && steps.prepare.outputs.plan && inputs.review-artifact
      continue-on-error: true
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        artifact-ids: ${{ inputs.review-artifact }}
        path: ${{ runner.temp }}/lookgate/parts/review

    - name: Merge and judge the reports
      id: merge
      if: inputs.job == 'publish' && steps.prepare.outputs.plan
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" merge'
      env:
        LOOKGATE_PLAN: ${{ steps.prepare.outputs.plan }}

    - name: Upload the report
      id: upload
      if: steps.prepare.outputs.plan && !inputs.request
      # A full artifact store must not keep the check from being posted.
      continue-on-error: true
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: lookgate-${{ inputs.job == 'publish' && 'report' || inputs.job }}
        path: |
          ${{ steps.prepare.outputs.out }}/report.json
          ${{ steps.prepare.outputs.out }}/report.html
          ${{ steps.prepare.outputs.out }}/contract.md
          ${{ steps.prepare.outputs.out }}/images
          ${{ steps.prepare.outputs.out }}/posters
        include-hidden-files: true
        if-no-files-found: error
        overwrite: true

    - name: Publish
      id: publish
      if: inputs.job == 'publish' && steps.prepare.outputs.plan
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" publish'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        LOOKGATE_PLAN: ${{ steps.prepare.outputs.plan }}
        LOOKGATE_MODE: ${{ inputs.mode }}
        LOOKGATE_REPORT_URL: ${{ steps.upload.outputs.artifact-url }}

    - name: Download the fix so far
      if: inputs.request && inputs.resume
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        artifact-ids: ${{ inputs.resume }}
        path: ${{ steps.prepare.outputs.out }}

    - name: Find fixes and prove them
      id: prove
      if: inputs.job == 'prove'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" prove'
      env:
        GITHUB_TOKEN: ''
        LOOKGATE_PLAN: ${{ steps.prepare.outputs.plan }}
        LOOKGATE_REQUEST: ${{ inputs.request }}
        LOOKGATE_RESUME: ${{ inputs.resume }}
        LOOKGATE_CACHE_DIR: ${{ runner.temp }}/lookgate/cache
        LOOKGATE_CACHE_MODE: ${{ steps.cache.outputs.result }}
        LOOKGATE_LATER_MODEL: ${{ inputs.model }}

    - name: Ask the model for fixes
      id: ask
      if: inputs.job == 'ask'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" ask'
      env:
        LOOKGATE_PLAN: ${{ steps.prepare.outputs.plan }}
        LOOKGATE_CACHE_DIR: ${{ runner.temp }}/lookgate/cache
        LOOKGATE_MODEL: ${{ inputs.model }}
        OPENAI_API_KEY: ${{ inputs.api-key }}
        OPENAI_BASE_URL: ${{ inputs.base-url }}

    # Under a name of its own, so that an upload that fails leaves the earlier one.
    - name: Upload the fix so far
      id: round
      if: inputs.job == 'prove' || inputs.job == 'ask'
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: lookgate-fix${{ inputs.resume && '-after-' || '' }}${{ inputs.resume }}
        path: ${{ steps.prepare.outputs.out }}
        include-hidden-files: true
        if-no-files-found: error
        overwrite: true

    - name: Push the fix
      id: push
      if: inputs.job == 'push'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" push'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        LOOKGATE_PLAN: ${{ steps.prepare.outputs.plan }}
        LOOKGATE_REQUEST: ${{ inputs.request }}
        LOOKGATE_RESUME: ${{ inputs.resume }}

    - name: Say that the fix failed
      if: always() && inputs.job == 'push' && steps.push.outputs.answered != 'true'
      shell: bash
      run: '"$RUNNER_TEMP/lookgate/step" give-up'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        LOOKGATE_REQUEST: ${{ inputs.request }}
