# Copy to .github/workflows/. Labelling an issue "devflow" runs it on its own runner and opens a pull request.
# It expects devflow among the project's dev dependencies, and the secret ANTHROPIC_API_KEY.
# Turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General.
name: DevFlow

on:
  issues:
    types: [labeled]

concurrency: devflow-${{ github.event.issue.number }}

permissions:
  contents: write
  issues: read
  pull-requests: write

jobs:
  run:
    if: github.event.label.name == 'devflow'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          lfs: true
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install DevFlow and its sandbox
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap socat
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          npm ci
          npx --no devflow trust
      # DevFlow reads the issue through gh, so its text reaches no shell and does not pass for your own words.
      - name: Run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GH_TOKEN: ${{ github.token }}
          ISSUE: ${{ github.event.issue.number }}
        run: npx --no devflow run --issue "$ISSUE" --yes --max-cost 10 --json > "$RUNNER_TEMP/run.json"
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          jq -r .summary "$RUNNER_TEMP/run.json" >> "$GITHUB_STEP_SUMMARY"
          if [ -n "$(jq -r '.branch // empty' "$RUNNER_TEMP/run.json")" ]; then
            gh auth setup-git
            npx --no devflow pr
          fi
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: devflow-run
          path: .devflow/runs
          include-hidden-files: true
