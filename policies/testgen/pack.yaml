description: Runs and audits the generation of pytest unit tests by sub-agents, one for each source file.
markers:
  - {glob: "**/test/generated_unit/test_cases.json", outside: true}
  - {glob: "**/test/generated_unit/generate_process.json", outside: true}
state: .test
gates:
  - {name: baseline}
  - {name: boundary}
  - {name: process}
  - {name: shard, each: settled}
  - {name: cases, each: settled}
  - {name: evidence, each: settled}
  - {name: status, each: settled}
  - {name: dispatch}
  - {name: final}

documents:
  baseline: {definition: "#Baseline", example: examples/baseline.json, description: The functions to be tested.}
  state-shard: {definition: "#StateShard", example: examples/state-shard.json, description: The cases of one source file.}
  bug-shard: {definition: "#BugShard", example: examples/bug-shard.json, description: The suspected bugs of one source file.}
  run-result: {definition: "#RunResult", example: examples/run-result.json, description: The output of testgen.run.}

decisions:
  next:
    description: Return the next step and its command.
    unreadable: data
    flags:
      process: &process {type: text, default: test/generated_unit/generate_process.json, description: the process file}
      stale-seconds: &stale {type: integer, default: 600, minimum: 0, description: "seconds without a heartbeat after which a claim expires; 0 for never"}
  assess:
    description: Return the status that settle would assign, without changing anything.
    unreadable: data
    flags: &one-file
      process: *process
      file: &file {type: text, required: true, description: the source file}
  validate-shard:
    description: Validate a state shard or a bug shard.
    any_of: [state-shard, bug-shard]
    unreadable: data
    flags:
      process: *process
      state-shard: {type: text, description: the state shard}
      bug-shard: {type: text, description: the bug shard}
  guard:
    description: Check whether a path may be written or removed.
    unreadable: data
    flags:
      process: *process
      path: {type: text, required: true, description: the path}
      remove: {type: boolean, description: "check removing the path instead of writing it"}
      role: {type: enum, values: [main, sub], description: the writer's role}
      file: {type: text, description: the source file that the writer works on}

actions:
  scan:
    description: List the repository's functions in a new baseline.
    unreadable: data
    flags:
      process: *process
      source-dirs: {type: text, default: ., description: "comma-separated directories to scan"}
      exclude-dirs: {type: text, description: "comma-separated directories to exclude"}
      include: {type: text, description: "comma-separated globs; scan only the matching files, even if they are tooling"}
      exclude: {type: text, description: "comma-separated globs of files and directories to exclude"}
      all: {type: boolean, description: also take the functions that closed runs have tested}
  doctor:
    description: Check that Python can run a test and import the sources, and remember the interpreter.
    unreadable: data
    flags:
      process: *process
      python: &python {type: text, description: "the interpreter; by default the one that passed doctor, or python3"}
  init:
    description: Start a run from the baseline.
    unreadable: data
    flags:
      process: {<<: *process, needs_user: true}
      baseline: {type: text, default: test/generated_unit/test_cases.json, needs_user: true, description: the baseline}
      output: {type: text, needs_user: true, description: "where to write the process file, in place of --process"}
      shards-root: {type: text, default: .test, needs_user: true, description: the directory for shards and evidence}
      force: {type: boolean, needs_user: true, description: restart even if a process file exists}
      max-iterations: &iterations {type: integer, minimum: 1, needs_user: true, description: "the maximum rounds per file; initially 5"}
      statement-threshold: &threshold
        {type: number, minimum: 0, maximum: 100, needs_user: true, description: the minimum coverage percentage per file}
      branch-threshold: *threshold
      function-threshold: *threshold
      mutation-threshold: &mutation-threshold
        {<<: *threshold, description: "the minimum percentage of mutants caught per file; 0 disables mutation testing"}
  configure:
    description: Change the thresholds, before the first claim. For the user.
    needs_user: true
    unreadable: data
    flags:
      process: *process
      max-iterations: *iterations
      statement-threshold: *threshold
      branch-threshold: *threshold
      function-threshold: *threshold
      mutation-threshold: *mutation-threshold
  claim:
    description: Claim the next batch of files.
    unreadable: data
    flags:
      process: *process
      stale-seconds: *stale
      number: {type: integer, default: 3, minimum: 1, description: the maximum files in this batch}
      max-number: {type: integer, minimum: 1, description: "the maximum files running at once; by default --number"}
      start-number: {type: integer, default: 1, minimum: 1, description: the maximum files running until the run is healthy}
      claim-dir: {type: text, description: "the directory for the batch file; by default claim_batch in the shards directory"}
      reset-circuit: {type: boolean, needs_user: true, description: "reset the circuit breaker; for the user, once the cause is fixed"}
  prepare-shard:
    description: Write a sub-agent's task envelope.
    one_of: [from-claim, file]
    unreadable: data
    flags:
      process: *process
      from-claim: {type: text, description: write one for each file of this batch}
      file: {type: text, description: write one for this source file}
      round: {type: integer, default: 1, minimum: 1, description: "the round, with --file"}
      output: {type: text, description: "where to write it, with --file"}
      blind: {type: boolean, description: show only signatures and docstrings in the first two rounds}
      repo-root: &repo-root {type: text, default: ., description: pytest's working directory}
  heartbeat:
    description: Keep the claim on a file alive.
    unreadable: data
    flags: *one-file
  release:
    description: Return a running file to pending.
    unreadable: data
    flags:
      <<: *one-file
      category: {type: enum, values: [rate_limit, timeout, crash, bad_evidence], required: true, description: the cause}
  run:
    description: Run pytest with coverage and mutation testing, and keep the raw evidence.
    unreadable: data
    flags:
      process: *process
      python: *python
      repo-root: *repo-root
      output: &run-result {type: text, required: true, description: where to write the run result}
      test-file: {type: text, description: the one test file to run}
      tests: {type: text, default: test/generated_unit, description: "the directory to run, without --test-file; partial"}
      scope-sources: {type: text, description: "comma-separated sources to measure; by default all"}
      baseline: {type: text, description: "take ranges and md5 values from here, not from the process file"}
      source-dirs: {type: text, default: ., description: "comma-separated directories that coverage traces"}
      only-cases: {type: text, description: "run only these comma-separated case ids; partial"}
      no-coverage: {type: boolean, description: "disable coverage; partial"}
      cov-append: {type: boolean, description: "append to the data in --cov-file; partial"}
      cov-file: {type: text, description: coverage.py's data file}
      xdist-min-tests: {type: integer, default: 20, minimum: 1, description: the minimum number of tests to run in parallel}
      xdist-workers: {type: text, default: logical, description: the value of pytest's -n}
      no-parallel: {type: boolean, description: never use xdist}
      language: {type: enum, values: [python], default: python, description: the language}
      timeout: {type: integer, default: 600, minimum: 1, maximum: 1000000, description: "the timeout of pytest, and of mutation testing, in seconds"}
  collect:
    description: Build a run result from raw evidence, without running tests.
    unreadable: data
    flags: {process: *process, output: *run-result}
  verify-artifacts:
    description: Check that a running file has its three artifacts.
    unreadable: data
    flags:
      <<: *one-file
      on-missing: {type: enum, values: [pending, abandoned], default: pending, needs_user: true, description: the status to assign if it does not}
  settle:
    description: Finish a running file, with the status that its evidence shows.
    unreadable: data
    flags: {<<: *one-file, stale-seconds: *stale}
  requeue:
    description: Return finished files to pending. For the user, once a cause is fixed.
    needs_user: true
    one_of: [file, status]
    unreadable: data
    flags:
      process: *process
      file: {type: text, description: this source file}
      status: {type: enum, values: [unmet, abandoned], description: every file of this status}
  drop:
    description: Remove source files from the run. For the user.
    needs_user: true
    unreadable: data
    flags:
      process: *process
      file: {type: text, required: true, description: "comma-separated source files or directories"}
  accept:
    description: Accept changes that the user made during the run, so that the audit passes. For the user.
    needs_user: true
    unreadable: data
    flags:
      process: *process
      path: {type: text, required: true, description: "comma-separated files or directories; . for all"}
  merge-state:
    description: Run all generated tests together, and merge the state shards.
    unreadable: data
    flags:
      process: *process
      stale-seconds: *stale
      timeout: {type: integer, default: 1800, minimum: 1, maximum: 1000000, description: pytest's timeout in seconds}
      shards-dir: &shards-dir {type: text, description: "the directory of the shards, if not the default"}
      output: &merged-output {type: text, description: "the output path, if not the default"}
  merge-bugs:
    description: Merge the bug shards.
    unreadable: data
    flags: {process: *process, stale-seconds: *stale, shards-dir: *shards-dir, output: *merged-output}
  report:
    description: Write the report.
    unreadable: data
    flags:
      process: *process
      run-state: {type: text, default: test/generated_unit/test_run_state.json, description: the merged state}
      run-results-dir: {type: text, description: "the directory of the run results, if not the default"}
      run-result: {type: text, description: one run result for every file}
      source-bugs: {type: text, description: "the merged bugs, if not at the default path"}
      output: {type: text, default: test/generated_unit/per_file_report.md, description: the output path}
      format: {type: enum, values: [markdown, json], default: markdown, description: the report's format}
      language: {type: enum, values: [en, zh], default: en, description: the language of the Markdown report}
  close:
    description: Archive a run that passes its audit, so that a new one can start.
    unreadable: data
    flags: {process: *process}
