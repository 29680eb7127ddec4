# Tests every change, and publishes main. In the repository's settings, set Pages to "GitHub Actions".
# Publishing waits for the build, which runs every chapter's checks, and not for the tests: some of
# those name chapters that your course may leave out.
name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * 1"  # Every Monday, with the slow tests.

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: |  # The last is the default. The slow tests use Colab's 3.13 too.
            3.13
            3.11
          cache: pip
      - name: Let bubblewrap make namespaces on this runner
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Lint, build and test
        run: bash .ci/run ${{ github.event_name == 'schedule' && 'test-full' || 'test' }}

  build:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      LECTURE_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - run: make book
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/_sources/**/*.ipynb

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  # Colab opens notebooks only from a repository, so they get a branch of their own.
  notebooks:
    needs: publish
    runs-on: ubuntu-24.04
    concurrency: notebooks
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      BRANCH: colab-notebooks
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
      - run: gh auth setup-git
      - name: Add a commit to the branch, unless someone else has written to it
        run: |
          git init --quiet --initial-branch "$BRANCH"
          git config user.name workflow
          git config user.email workflow@invalid
          git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          if git ls-remote --exit-code --heads origin "refs/heads/$BRANCH"; then
            git fetch --quiet --depth 1 origin "refs/heads/$BRANCH"
            git reset --quiet --soft FETCH_HEAD
            if [ "$(git log -1 --format=%ce)" != workflow@invalid ]; then
              echo "::error::Someone else has written to $BRANCH. Rename that branch, and run this job again."
              exit 1
            fi
          fi
          git add --all
          git diff --cached --quiet || git commit --quiet -m "Notebooks of $GITHUB_SHA"
          git push origin "$BRANCH"
