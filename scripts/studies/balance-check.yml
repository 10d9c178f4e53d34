# For a designer's own repository, as .github/workflows/balance.yml. It fails a change that unbalances the cards.
# Set the repository variable EVENMATCH_REPOSITORY to evenmatch's git address, with @ and a commit to pin it.
# In any other CI, the last step is all that matters: it exits with 0 if the game is balanced, and 1 if not.
name: balance
on: [push, pull_request]

jobs:
  verdict:
    runs-on: ubuntu-latest
    env:
      EVENMATCH_CACHE: .evenmatch-cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install "git+${{ vars.EVENMATCH_REPOSITORY }}"
      # It saves the compile.
      - uses: actions/cache@v4
        with:
          path: .evenmatch-cache
          key: evenmatch-${{ vars.EVENMATCH_REPOSITORY }}
      - run: evenmatch verdict bionicle spirit.txt makuta.txt --cards cards.xlsx --tolerance 0.05 --check
