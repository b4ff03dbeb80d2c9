package hosts_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// driver describes how to run one host without a terminal, and the tools that the host offers to a model.
type driver struct {
	// installName is the host's name for "evaluate install".
	installName string
	// programGlob matches the host's program in node_modules.
	programGlob string
	// args precede the prompt.
	args []string
	// configure writes the user's settings, and returns the host's environment variables.
	configure func(t *testing.T, s sandbox) []string
	// skillEntry is how the host lists the skill, if it omits the description.
	skillEntry string

	writeFile   func(absolutePath string) step
	runShell    func(command string) step
	callMCPTool func(server, tool string, arguments object) step
	// runSubagent is nil if the host does not pass a sub-agent's role to a hook.
	runSubagent func(role, prompt string) []step
}

var drivers = map[string]driver{
	"claude":                       claudeDriver,
	"codex":                        codexDriver,
	"copilot":                      newCopilotDriver("copilot"),
	"copilot_with_claude_settings": newCopilotDriver("claude"),
	"copilot_with_patches":         newCopilotPatchDriver(),
	"gemini":                       geminiDriver,
}

func formatPatch(absolutePath string) string {
	return "*** Begin Patch\n*** Add File: " + absolutePath + "\n+x\n*** End Patch"
}

var claudeDriver = driver{
	installName: "claude",
	programGlob: "@anthropic-ai/claude-code-linux-*/claude",
	args:        []string{"--allowedTools", "Agent,Bash,Write,mcp__workflow", "--permission-mode", "default", "-p"},
	configure: func(_ *testing.T, s sandbox) []string {
		return []string{
			"ANTHROPIC_BASE_URL=" + s.modelURL, "ANTHROPIC_API_KEY=sk-ant-made-up", "DISABLE_TELEMETRY=1",
			"DISABLE_AUTOUPDATER=1", "DISABLE_ERROR_REPORTING=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		}
	},
	writeFile: func(absolutePath string) step {
		return step{tool: "Write", arguments: object{"file_path": absolutePath, "content": "x"}}
	},
	runShell: func(command string) step { return step{tool: "Bash", arguments: object{"command": command}} },
	callMCPTool: func(server, tool string, arguments object) step {
		return step{tool: "mcp__" + server + "__" + tool, arguments: arguments}
	},
	runSubagent: func(role, prompt string) []step {
		return []step{{tool: "Agent", arguments: object{"subagent_type": role, "description": "Stage", "prompt": prompt}}}
	},
}

const codexSettings = `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
[features]
plugins = false
apps = false
remote_plugin = false
statsig_gates = false
daemon_auto_start = false
daemon_updates = false
[model_providers.mock]
name = "mock"
base_url = "%s/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects.%q]
trust_level = "trusted"
`

// callCodexTool calls a tool from JavaScript, as the default model of Codex does.
func callCodexTool(name string, input any) step {
	return step{tool: "exec", rawInput: fmt.Sprintf("text(await tools.%s(%s))", name, encodeJSON(input))}
}

var codexDriver = driver{
	installName: "codex",
	programGlob: "@openai/codex-linux-*/vendor/*/bin/codex",
	// Only an interactive session can trust a hook.
	args: []string{"exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write"},
	configure: func(t *testing.T, s sandbox) []string {
		t.Helper()
		s.writeHomeFiles(t, map[string]string{
			".codex/config.toml": fmt.Sprintf(codexSettings, s.modelURL, s.projectDir),
			// Codex runs commands in a login shell, whose /etc/profile resets PATH.
			".bash_profile": fmt.Sprintf("PATH=%q:$PATH\n", s.binDir),
		})
		return []string{"MOCK_KEY=made-up"}
	},
	skillEntry: "- workflow: (file: ",
	writeFile:  func(absolutePath string) step { return callCodexTool("apply_patch", formatPatch(absolutePath)) },
	runShell:   func(command string) step { return callCodexTool("exec_command", object{"cmd": command}) },
	callMCPTool: func(server, tool string, arguments object) step {
		return callCodexTool("mcp__"+server+"__"+tool, arguments)
	},
	runSubagent: func(role, prompt string) []step {
		return []step{
			{namespace: "collaboration", tool: "spawn_agent", arguments: object{
				"agent_type": role, "task_name": "stage", "message": prompt, "fork_turns": "none",
			}},
			{namespace: "collaboration", tool: "wait_agent", arguments: object{"timeout_ms": sessionTimeout.Milliseconds()}},
		}
	},
}

func newCopilotDriver(installName string, modelVariables ...string) driver {
	return driver{
		installName: installName,
		programGlob: "@github/copilot-linux-*/copilot",
		args:        []string{"--allow-all-tools", "-p"},
		configure: func(t *testing.T, s sandbox) []string {
			t.Helper()
			settings := object{"trustedFolders": []string{s.projectDir}}
			s.writeHomeFiles(t, map[string]string{".copilot/config.json": encodeJSON(settings)})
			return append([]string{
				"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=mock",
				"COPILOT_PROVIDER_BASE_URL=" + s.modelURL + "/v1", "COPILOT_PROVIDER_API_KEY=made-up",
			}, modelVariables...)
		},
		writeFile: func(absolutePath string) step {
			return step{tool: "create", arguments: object{"path": absolutePath, "file_text": "x"}}
		},
		runShell: func(command string) step {
			return step{tool: "bash", arguments: object{"command": command, "description": "Command"}}
		},
		callMCPTool: func(server, tool string, arguments object) step {
			return step{tool: server + "-" + tool, arguments: arguments}
		},
		runSubagent: func(role, prompt string) []step {
			arguments := object{"agent_type": role, "name": "stage", "description": "Stage", "prompt": prompt}
			return []step{{tool: "task", arguments: arguments}}
		},
	}
}

// newCopilotPatchDriver selects an OpenAI model, to which Copilot CLI offers apply_patch instead of create and edit.
func newCopilotPatchDriver() driver {
	patchDriver := newCopilotDriver("copilot", "COPILOT_MODEL=gpt-5.4", "COPILOT_PROVIDER_WIRE_API=responses")
	patchDriver.writeFile = func(absolutePath string) step {
		return step{tool: "apply_patch", rawInput: formatPatch(absolutePath)}
	}
	return patchDriver
}

var geminiDriver = driver{
	installName: "gemini",
	programGlob: "@google/gemini-cli/bundle/gemini.js",
	args:        []string{"--model", "gemini-2.5-pro", "--approval-mode", "yolo", "--prompt"},
	configure: func(t *testing.T, s sandbox) []string {
		t.Helper()
		agentFile, err := os.ReadFile(filepath.Join(s.projectDir, ".gemini/agents", roleName+".md"))
		requireNoError(t, err)
		s.writeHomeFiles(t, map[string]string{
			".gemini/settings.json": encodeJSON(object{
				"general":   object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
				"privacy":   object{"usageStatisticsEnabled": false},
				"telemetry": object{"enabled": false},
				"security":  object{"auth": object{"selectedType": "gemini-api-key"}},
			}),
			".gemini/trustedFolders.json": encodeJSON(object{s.projectDir: "TRUST_FOLDER"}),
			".gemini/acknowledgments/agents.json": encodeJSON(object{
				s.projectDir: object{roleName: fmt.Sprintf("%x", sha256.Sum256(agentFile))},
			}),
		})
		return []string{"GOOGLE_GEMINI_BASE_URL=" + s.modelURL, "GEMINI_API_KEY=made-up"}
	},
	writeFile: func(absolutePath string) step {
		return step{tool: "write_file", arguments: object{"file_path": absolutePath, "content": "x"}}
	},
	runShell: func(command string) step {
		return step{tool: "run_shell_command", arguments: object{"command": command}}
	},
	callMCPTool: func(server, tool string, arguments object) step {
		return step{tool: "mcp_" + server + "_" + tool, arguments: arguments}
	},
}
