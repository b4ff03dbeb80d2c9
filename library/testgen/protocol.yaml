coverage_config:
  statement_threshold: 90
  branch_threshold: 80
  function_threshold: 100
  mutation_threshold: 60
  no_progress_rounds: 2
  per_function_max_iterations: 3
  exclude_dirs: []
max_iterations: 5
max_fix_attempts_per_case: 2
max_attempts: 3
cooldown_seconds: 30
poll_seconds: 60
# The defaults of claim's flags.
claim_limits: {number: 3, start_number: 1}
blind_rounds: 2
context_lines: 20
max_slug_length: 200

# How many items an answer lists.
max_listed_tests: 8
max_listed_sources: 5
max_listed_survivors: 20

# A mutant's timeouts are timeout_factor times the duration of its tests on the control, plus cpu_seconds of processor
# time or wall_seconds of real time. The control's own margin is control_seconds.
mutation: {max_mutants: 100, timeout_factor: 5, cpu_seconds: 0.5, wall_seconds: 5, control_seconds: 60}

# Paths, at any depth, that the scan and the snapshot omit.
ignored: [
  "**/.git", "**/.venv", "**/venv", "**/node_modules", "**/__pycache__", "**/.pytest_cache", "**/.mypy_cache",
  "**/.ruff_cache", "**/.tox", "**/.coverage", "**/.coverage.*", "**/htmlcov", "**/.DS_Store",
  "**/.claude/settings.local.json",
]

# Paths that tools regenerate, which an agent may therefore remove.
caches: ["**/__pycache__", "**/.pytest_cache", "**/.mypy_cache", "**/.ruff_cache", "**/.coverage", "**/.coverage.*"]

# The tools to probe, keyed by their name in tool_status.
tools:
  pytest: {module: pytest, package: pytest, required: true}
  pytest_cov: {module: pytest_cov, package: pytest-cov, required: true}
  coverage_json: {module: coverage, package: coverage, required: true}
  xdist: {module: xdist, package: pytest-xdist, required: false}
