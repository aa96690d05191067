# The linters of `scripts/test`, on the files of each commit. They are the copies that
# `scripts/test --set-up-only` installs, so their versions are the same as in CI.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^(bridge|rules|protocol)/.*\.py$
        pass_filenames: false
      - id: import-layers
        name: import layers
        entry: .venv/bin/lint-imports --no-logo
        language: system
        files: ^(bridge|rules|protocol)/.*\.py$
        pass_filenames: false
      - id: eslint
        name: eslint
        entry: tests/js/node_modules/.bin/eslint -c tests/js/eslint.config.mjs
        language: system
        files: ^foundry-module/.*\.mjs$
      - id: prettier
        name: prettier
        entry: tests/js/node_modules/.bin/prettier --write
        language: system
        files: ^foundry-module/.*\.(mjs|css)$
      - id: module-layers
        name: module layers
        entry: tests/js/node_modules/.bin/depcruise -c tests/js/dependency-cruiser.config.mjs foundry-module/epbridge/module
        language: system
        files: ^foundry-module/epbridge/module/.*\.mjs$
        pass_filenames: false
