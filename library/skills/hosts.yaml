# The limits and names that the Agent Skills specification and Claude Code define.

# In code points, by front matter field.
max_length: {name: 64, description: 1024, compatibility: 500}

max_entry_lines: 500

fields:
  # Defined by the specification
  - name
  - description
  - license
  - compatibility
  - metadata
  - allowed-tools
  # Defined by hosts
  - agent
  - argument-hint
  - arguments
  - context
  - disable-model-invocation
  - disallowed-tools
  - effort
  - hooks
  - model
  - paths
  - shell
  - user-invocable
  - version
  - when_to_use

misspellings:
  user-invokable: user-invocable

# The fields of plugin.json that contain paths.
path_fields:
  commands: {must_exist: true}
  agents: {must_exist: true}
  skills: {must_exist: true}
  hooks: {must_exist: true}
  outputStyles: {must_exist: false}
  mcpServers: {must_exist: false}
  lspServers: {must_exist: false}

handler_types: [command, http, prompt, agent, mcp_tool]

events: [
  SessionStart, SessionEnd, Setup, InstructionsLoaded, UserPromptSubmit, UserPromptExpansion,
  PreToolUse, PostToolUse, PostToolUseFailure, PostToolBatch, PermissionRequest, PermissionDenied,
  Notification, MessageDisplay, SubagentStart, SubagentStop, TaskCreated, TaskCompleted,
  Stop, StopFailure, TeammateIdle, ConfigChange, CwdChanged, DirectoryAdded, FileChanged,
  WorktreeCreate, WorktreeRemove, PreCompact, PostCompact, Elicitation, ElicitationResult,
]
