# Updates the NYT's calendar, builds the site and publishes it on GitHub Pages. See docs/site.md.
name: Site

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 0 * * *"
  workflow_dispatch:

permissions:
  contents: read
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

      # A cache cannot be changed, so each run saves a new one, and starts from the latest.
      - uses: actions/cache/restore@v4
        with:
          path: |
            .home/calendar.json
            ~/.cache/scoredle/site
          key: site-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: site-
      - name: Update the calendar
        run: scoredle update
        timeout-minutes: 60
        continue-on-error: true
      - run: scoredle site public
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: |
            .home/calendar.json
            ~/.cache/scoredle/site
          key: site-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-pages-artifact@v4
        with:
          path: public
      - id: deployment
        uses: actions/deploy-pages@v4
