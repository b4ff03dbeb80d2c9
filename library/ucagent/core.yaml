# Facts about the UCAgent core (github.com/XS-MLVP/UCAgent).

# The core variables, which are substituted before template_overwrite is read.
variables: [DUT, OUT, WORKSPACE, Version]

# The part of the core's own configuration that rules depend on.
defaults:
  lang: zh
  template_overwrite: {GUIDE_DOC: Guide_Doc}
  write_dirs: ["{OUT}"]
  un_write_dirs: ["{DUT}", "{GUIDE_DOC}"]
  guide_doc:
    path: "{GUIDE_DOC}"
    enable: true
    core_copy_policy: {default_action: retain, retain: [], override: [], ignore: []}
  plugin: {search_paths: []}
  skill: {use_skill: true}
  tools: {ignore_tools: [WorkDiff, WorkCommit, RunBashCommand], selected_tools: []}

# A configuration key that matches this pattern contains a secret.
secret_key: (?i)secret|token|password|api[_-]?key

core_checkers: [
  Checker, NopChecker, HumanChecker, UpdateTempFromDataChecker, OrginFileMustExistChecker, FilesMustNotExist,
  BashScriptChecker, BatchFileProcess, WalkFilesOneByOne, BatchMarkDownHeadChecker, MarkDownHeadChecker,
]

# Former core checkers, now declared by plugins. References to them resolve, and reusing a name is only a warning.
moved_checkers: [
  FileLineMapChecker, GitNotDirtyChecker, IncVerifyHumanInputChecker, MustHaveCKs, RandomTestCasesChecker, Recorder,
  VibeWorkSpaceInit, BaseUnityChipCheckerTestCase, UnityChipBatchCheckerFileLineMap, UnityChipBatchCheckerStaticBug,
  UnityChipCheckerBaseFixture, UnityChipCheckerBatchTestsImplementation, UnityChipCheckerBundleWrapper,
  UnityChipCheckerCoverageGroup, UnityChipCheckerCoverageGroupBatchImplementation, UnityChipCheckerDutApi,
  UnityChipCheckerDutApiTest, UnityChipCheckerDutCreation, UnityChipCheckerDutFixture, UnityChipCheckerEnvFixture,
  UnityChipCheckerLabelStructure, UnityChipCheckerLabelStructureRefine, UnityChipCheckerMarkdownFileFormat,
  UnityChipCheckerMockComponent, UnityChipCheckerMockFixture, UnityChipCheckerRefineTestCases,
  UnityChipCheckerStaticBugFormat, UnityChipCheckerStaticBugValidation, UnityChipCheckerTestCase,
  UnityChipCheckerTestCaseWithLineCoverage, UnityChipCheckerTestFree, UnityChipCheckerTestMockTestBatch,
  UnityChipCheckerTestMustPass, UnityChipCheckerTestTemplate, UnityChipCheckerWaveformBugAnalysis, BaseFormalChecker,
  BasicInfoStructureChecker, BugReportConsistencyChecker, CounterexampleTestgenChecker, CoverageAnalysisChecker,
  EnvironmentAnalysisChecker, FormalSpecJsonChecker, FormalSummaryChecker, PlanningStructureChecker,
  PropertyStructureChecker, ScriptGenerationChecker, StaticFormalBugLinkageChecker,
]

core_tools: [
  RoleInfo, ReadTextFile, PathList, GetFileInfo, SearchText, FindFiles, DeleteFile, EditTextFile, DeleteTextLines,
  ReplaceStringInFile, CopyFile, MoveFile, CreateDirectory, WorkDiff, WorkCommit, RunBashCommand, CurrentTips, Detail,
  Status, RunTestCases, Check, KillCheck, StdCheck, Complete, GoToStage, Exit, StageJournal, AllStageJournal,
  SetCurrentStageJournal, SetSkillUsage, ListSkill, RunSkillScript, SemanticSearchInGuidDoc, MemoryPut, MemoryGet,
]

# Moved out of the core, or registered only in some modes.
optional_tools: [
  WaveInfo, ApplyWaveInfoEvidence, CreateToDo, CompleteToDoSteps, UndoToDoSteps, ResetToDo, GetToDoSummary, ToDoState,
  ArbitContextSummary, HumanHelp, Reflect, ReadBinFile, RunPyTest, RunUnityChipTest, ApproveStagePass, StageDiff,
  StageCommit,
]

# The maximum length of a skill's front matter fields, in characters.
skill_max_lengths: {name: 64, description: 1024}

# The guide documents of zh, the only language that the core ships.
core_guide_docs: [
  dut_api_instruction.md, dut_bug_analysis.md, dut_fixture.md, dut_function_coverage_def.md,
  dut_functions_and_checks.md, dut_line_coverage.md, dut_line_func_map.md, dut_mock.md, dut_mock_test.md,
  dut_test_case.md, dut_test_case_random.md, dut_test_program.md, dut_test_summary.md, dut_test_template.md,
  env_spec_template.md,
]

line_map_checkers: [FileLineMapChecker, UnityChipBatchCheckerFileLineMap]
line_map_guide: dut_line_func_map.md

command_line_backends: [claude, opencode, copilot, qwen, iflow, kilo, codex]
