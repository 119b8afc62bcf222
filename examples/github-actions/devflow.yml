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
      # The issue's text travels in variables and on stdin, so no shell ever reads it as code.
      - name: Run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          TITLE: ${{ github.event.issue.title }}
          BODY: ${{ github.event.issue.body }}
        run: |
          printf '%s\n\n%s\n' "$TITLE" "$BODY" |
            npx --no devflow run --file - --yes --max-cost 10 --json > "$RUNNER_TEMP/run.json"
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
          TITLE: ${{ github.event.issue.title }}
        run: |
          jq -r .summary "$RUNNER_TEMP/run.json" | tee "$RUNNER_TEMP/summary.md" >> "$GITHUB_STEP_SUMMARY"
          branch=$(jq -r '.branch // empty' "$RUNNER_TEMP/run.json")
          if [ -n "$branch" ]; then
            gh auth setup-git
            git push origin "$branch"
            gh pr create --head "$branch" --title="$TITLE" --body-file "$RUNNER_TEMP/summary.md"
          fi
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: devflow-run
          path: .devflow/runs
          include-hidden-files: true
