# The options that are kept from the project's addopts, each with whether it takes a value. Options that the project's
# conftest.py declares are kept too.
kept_options:
  -p: true
  -W: true
  --pythonwarnings: true
  --strict-markers: false
  --asyncio-mode: true
  --anyio-mode: true
  --ds: true
  --dc: true
  --nomigrations: false
  --no-migrations: false
  --disable-socket: false
  --allow-unix-socket: false
  --allow-hosts: true
  --log-level: true
  --timeout: true

# The settings that would select other tests, change an outcome or write a file.
ini_overrides:
  addopts: ""
  required_plugins: ""
  python_files: test_*.py
  python_classes: Test
  python_functions: test
  norecursedirs: ".* __pycache__"
  xfail_strict: "false"
  log_cli: "false"
  log_file: ""
  junit_family: xunit2
  junit_logging: "no"

# Replaces the project's coverage.py configuration. The exclusions are the defaults of coverage.py 7.10.
coveragerc: |
  [run]
  branch = True
  disable_warnings = module-not-imported, module-not-measured, no-data-collected, no-ctracer, couldnt-parse
  [report]
  exclude_lines =
      [#]\s*(pragma|PRAGMA)[:\s]?\s*(no|NO)\s*(cover|COVER)
      ^\s*(((async )?def .*?)?\)(\s*->.*?)?:\s*)?\.\.\.\s*(#|$)
      if (typing\.)?TYPE_CHECKING:
