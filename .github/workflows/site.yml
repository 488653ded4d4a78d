# Updates the NYT's calendar, builds the site and publishes it on GitHub Pages. See docs/site.md.
name: Site

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 0 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

concurrency:
  group: site

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    env:
      SCOREDLE_HOME: ${{ github.workspace }}/.home
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      # The pinned versions give the same bytes each day, so that players download nothing again.
      - run: pip install -c constraints.txt '.[site]'

      # The branch `calendar` keeps the calendar for good. If it cannot be read, nothing is published.
      - name: Get the calendar
        run: |
          if [ -n "$(git ls-remote --heads origin calendar || echo unknown)" ]; then
            git fetch --depth 1 origin calendar
            git worktree add -B calendar "$SCOREDLE_HOME" FETCH_HEAD
          else
            git worktree add --detach "$SCOREDLE_HOME"
            git -C "$SCOREDLE_HOME" switch --orphan calendar
          fi
      # Only the first update must succeed, as there is no earlier calendar to publish.
      - name: Update the calendar
        run: timeout 60m scoredle update --ahead || git -C "$SCOREDLE_HOME" rev-parse --verify HEAD
      - name: Keep the calendar
        run: |
          cd "$SCOREDLE_HOME"
          git add calendar.json
          git diff --cached --quiet && exit 0
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit -m 'Add the latest answers'
          git push origin calendar

      - uses: actions/cache@v4
        with:
          path: ~/.cache/scoredle/site
          key: site-${{ github.sha }}
          restore-keys: site-
      - run: scoredle site public

      - uses: actions/upload-pages-artifact@v4
        with:
          path: public
      - id: deployment
        uses: actions/deploy-pages@v4
