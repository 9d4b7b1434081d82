# Makes GitHub Actions the runner for one task: gh workflow run proofboard.yml -f task=SHOP-38
#
# The token is a secret of the environment `proofboard`. Limit that environment to the default branch, or a builder can
# push a workflow of their own that reads it.
name: Proofboard
run-name: Reproduce ${{ inputs.task }}

on:
  workflow_dispatch:
    inputs:
      task:
        description: The task, once it is delivered and pushed, and again once it is approved
        required: true

permissions:
  contents: read

concurrency: proofboard-${{ inputs.task }}

jobs:
  reproduce:
    runs-on: ubuntu-latest
    environment: proofboard
    steps:
      # Every branch, since the delivered commit and its merge-base are both needed.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Install proofboard from your copy of its release archive
        env:
          ARCHIVE: ${{ vars.PROOFBOARD_ARCHIVE_URL }}
        run: curl --fail --silent --show-error --location "$ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP"

      # With `exec`, no shell that holds the token stays above the criteria.
      - name: Reproduce the delivery
        env:
          PROOFBOARD_URL: ${{ vars.PROOFBOARD_URL }}
          PROOFBOARD_TOKEN: ${{ secrets.PROOFBOARD_RUNNER_TOKEN }}
          TASK: ${{ inputs.task }}
        run: exec "$RUNNER_TEMP/proofboard" verify --clean -- "$TASK"
