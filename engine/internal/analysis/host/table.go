package host

import "time"

// claudeTools are also the tools of Copilot CLI, which runs Claude Code's hooks. It uses the same tool names, but
// calls the file "path", and sends the patch of an OpenAI model as the whole input of Edit.
var claudeTools = []Tool{
	{
		Names:  []string{"Write", "Edit", "MultiEdit", "NotebookEdit"},
		Syntax: FilePath, Fields: []string{"file_path", "notebook_path", "path"}, AcceptsPatch: true,
	},
	{Names: []string{"Bash"}, Syntax: Bash, Fields: []string{"command"}, DirField: "workdir"},
	{Names: []string{"PowerShell"}, Syntax: PowerShell, Fields: []string{"command"}, DirField: "workdir"},
}

// hosts is the only list of hosts. Supporting another host takes one more row.
var hosts = []*Host{
	{
		Name: "claude", Title: "Claude Code",

		ConfigDir:          ".claude",
		UserConfigDir:      ".claude",
		ConfigDirVariable:  "CLAUDE_CONFIG_DIR",
		HookFiles:          []string{"settings.json", "settings.local.json"},
		ServerFile:         ".mcp.json",
		ServerFormat:       JSONServers,
		SkillsDir:          ".claude/skills",
		AgentsDir:          ".claude/agents",
		AgentSuffix:        ".md",
		AgentFormat:        MarkdownAgent,
		AcceptsClaudeTools: true,
		ApprovalHint:       "Start Claude Code in this directory, and approve the server when it asks.",

		ProjectDirVariable: "CLAUDE_PROJECT_DIR",
		BeforeToolEvent:    BeforeTool,
		StopEvent:          Stop,
		HookTimeoutUnit:    time.Second,
		CanAsk:             true,
		Matcher:            "Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell",
		Tools:              claudeTools,
	},
	{
		Name: "codex", Title: "Codex",

		ConfigDir:           ".codex",
		UserConfigDir:       ".codex",
		ConfigDirVariable:   "CODEX_HOME",
		HookFiles:           []string{"hooks.json", "config.toml"},
		ReadsAncestorConfig: true,
		ServerFile:          ".codex/config.toml",
		ServerFormat:        TOMLServers,
		SkillsDir:           ".agents/skills",
		AgentsDir:           ".codex/agents",
		AgentSuffix:         ".toml",
		AgentFormat:         TOMLAgent,
		ApprovalHint: "Start Codex in this directory, trust the project, and trust the hooks with /hooks. " +
			"Until then it skips them.",

		BeforeToolEvent: BeforeTool,
		StopEvent:       Stop,
		EventMarker:     "turn_id",
		HookTimeoutUnit: time.Second,
		Matcher:         "Bash|apply_patch",
		Tools: []Tool{
			{Names: []string{"Bash", "shell"}, Syntax: Bash, Fields: []string{"command"}, DirField: "workdir"},
			{Names: []string{"apply_patch"}, Syntax: ApplyPatch, Fields: []string{"command"}, DirField: "workdir"},
		},
	},
	{
		Name: "copilot", Title: "Copilot CLI",

		ConfigDir:          ".github/copilot",
		UserConfigDir:      ".copilot",
		ConfigDirVariable:  "COPILOT_HOME",
		HookFiles:          []string{"settings.json", "settings.local.json", "config.json"},
		ServerFile:         ".github/mcp.json",
		ServerFormat:       JSONServers,
		SkillsDir:          ".github/skills",
		AgentsDir:          ".github/agents",
		AgentSuffix:        ".agent.md",
		AgentFormat:        MarkdownAgent,
		AcceptsClaudeTools: true,
		ApprovalHint:       "Start Copilot CLI in this directory, and trust the directory when it asks.",

		ProjectDirVariable: "COPILOT_PROJECT_DIR",
		BeforeToolEvent:    BeforeTool,
		StopEvent:          Stop,
		EventMarker:        "timestamp",
		HookTimeoutUnit:    time.Second,
		CanAsk:             true,
		Matcher:            "Write|Edit|Bash|PowerShell",
		Tools:              claudeTools,
	},
	{
		Name: "gemini", Title: "Gemini CLI",

		ConfigDir:     ".gemini",
		UserConfigDir: ".gemini",
		HomeVariable:  "GEMINI_CLI_HOME",
		HookFiles:     []string{"settings.json"},
		ServerFile:    ".gemini/settings.json",
		ServerFormat:  JSONServers,
		SkillsDir:     ".gemini/skills",
		AgentsDir:     ".gemini/agents",
		AgentSuffix:   ".md",
		AgentFormat:   MarkdownAgent,
		ApprovalHint:  "Start Gemini CLI in this directory, trust the directory, and enable any new agents when it asks.",

		ProjectDirVariable: "GEMINI_PROJECT_DIR",
		BeforeToolEvent:    "BeforeTool",
		StopEvent:          "AfterAgent",
		HookTimeoutUnit:    time.Millisecond,
		HasFlatReplies:     true,
		Matcher:            "^(write_file|replace|run_shell_command)$",
		Tools: []Tool{
			{Names: []string{"write_file", "replace"}, Syntax: FilePath, Fields: []string{"file_path"}},
			{Names: []string{"run_shell_command"}, Syntax: Bash, Fields: []string{"command"}, DirField: "dir_path"},
		},
	},
}
