name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write
  id-token: write # npm's trusted publishing, which stands in for a token and adds provenance

jobs:
  release:
    # Trusted publishing does not work from a self-hosted runner.
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          # Trusted publishing needs npm 11.5.1, which Node 20 does not come with. pnpm publishes through that npm.
          node-version: 24
      - run: npm run setup
      # npm accepts a trusted publisher's provenance only from the repository that the manifest names.
      - name: Name the repository in each manifest
        run: |
          for folder in packages/*; do
            (cd "$folder" && npm pkg set repository.type=git "repository.directory=$folder" \
              "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          done
      - name: Open a version pull request, or publish
        uses: changesets/action@v1
        with:
          version: npm run version-packages
          publish: npm run release
          title: Version packages
          commit: Version packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
