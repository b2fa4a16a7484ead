# Publishes the course on every push, and daily for pages that have a release date.
# First choose "GitHub Actions" as the source under Settings > Pages.
name: Publish

on:
  push:
    branches: [main, master]
  schedule:
    # Minute and hour, in UTC. GitHub delays jobs that are set for the full hour.
    - cron: "17 0 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # revsite is not on PyPI, so a package of that name there would be someone else's.
      - name: Install revsite
        run: |
          python -m pip install '<FILL-IN-GIT-URL>'
      - name: Build the site
        run: revsite build content -o site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
