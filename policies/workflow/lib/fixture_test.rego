# METADATA
# description: A base, a run in it and a child of it, none of which has findings.
package workflow.fixture_test

manifest := "cannbot-workflow.yaml"

state := ".cannbot/state.json"

clone := ".cannbot/cannbot-skills/plugins-official/ops-direct-invoke"

# The stages are on lines 19 to 23.
base := {
	manifest: `schema: 1
name: dev
workflow_skill: flow
components:
  flow: {kind: final}
  repo-style: {kind: virtual, domain: style, inputs: [source, level], outputs: [violations]}
  repo-build: {kind: virtual, domain: build}
roles:
  architect: {write: []}
  coder: {write: [code]}
  test-writer: {write: [test], exts: [.py]}
  user: {external: true}
artifacts:
  request: {path: request.md, given: true}
  design: {path: .cannbot/design.md}
  code: {path: src/}
  tests: {path: tests/test_it.py}
stages:
  - {id: "1.10", role: architect, inputs: [request], outputs: [design], criteria: Fixed.}
  - {id: CP1, role: user, accepts: ["1.10"], inputs: [design], criteria: Agreed., max_rounds: 3, loop: design}
  - {id: code, role: coder, inputs: [design], outputs: [code], skills: [repo-style], criteria: Builds.}
  - {id: test, role: test-writer, inputs: [design], outputs: [tests], criteria: Runs., back_to: ["1.10"], max_rounds: 1}
  - {id: CP2, role: coder, accepts: [code, test], inputs: [code, tests], min_score: 64.8, max_rounds: 2}
`,
	"AGENTS.md": "Dispatch.\n",
	"agents/architect.md": format_agent("Design it."),
	"agents/coder.md": format_agent("Code it."),
	"agents/test-writer.md": format_agent("Test it."),
	"skills/flow/SKILL.md": format_skill("flow", "", "Dispatch each stage."),
	"skills/repo-style/SKILL.md": format_skill("repo-style", "", "Read the rules."),
	"skills/repo-build/SKILL.md": format_skill("repo-build", "", "Run make."),
}

# The same base, in the form that is detected without a manifest.
undeclared_base := object.union(
	remove_file(base, manifest),
	{"skills/dev-workflow/SKILL.md": format_skill("dev-workflow", "", "Dispatch.")},
)

child := object.union({concat("/", [clone, path]): content | some path, content in base}, {
	"agent/skills/repo-style/SKILL.md": format_skill("repo-style", "", "Read ours."),
})

# A run whose last check stage is due. Each key of its state file is on its own line.
running := object.union(base, {
	".cannbot/design.md": "Blocks.\n",
	"src/deep/it.py": "x = 1\n",
	"tests/test_it.py": "assert x\n",
	state: concat("\n", [
		`{"operator": "abs",`,
		`"current_stage": "CP2",`,
		`"completed_stages": ["1.10", "CP1", "code", "test"],`,
		`"blocked": null,`,
		`"rounds": {},`,
		`"deliverables": {"design": ".cannbot/design.md", "code": "src/", "tests": "tests/test_it.py"},`,
		`"actors": {"1.10": "ann", "CP1": "user", "code": "cy", "test": "tess"},`,
		$`"digests": \{"design": "{crypto.sha256("Blocks.\n")}"},`,
		`"scores": {},`,
		`"updated_at": "2026-07-09T10:00:00Z"}`,
	]),
})

finished := edit_file(running, state, {
	`"test"]`: `"test", "CP2"]`,
	`"tess"}`: `"tess", "CP2": "rae"}`,
	`"scores": {}`: `"scores": {"CP2": 64.8}`,
})

# The body starts on line 5, after any extra lines.
format_skill(name, extra, body) := $"---\nname: {name}\ndescription: Does a job.\n{extra}---\n{body}\n"

format_agent(body) := $"---\nname: it\ntools: Read\n---\n{body}\n"

put_file(files, path, content) := object.union(files, {path: content})

remove_file(files, path) := object.remove(files, [path])

# It is undefined unless the file contains every key of `replacements`.
edit_file(files, path, replacements) := put_file(files, path, strings.replace_n(replacements, files[path])) if {
	every old, _ in replacements {
		contains(files[path], old)
	}
}

edit_manifest(replacements) := edit_file(base, manifest, replacements)

edit_state(replacements) := edit_file(running, state, replacements)

# The pack's findings, as "GATE/RULE PATH:LINE", except state/unfinished.
report_lines(files) := [trim_prefix(line, "workflow/") |
	some line in testing.report(files)
	regex.match(`^(workflow|core)/`, line)
	not contains(line, "/unfinished ")
]

# `rule` has findings at exactly `locations` in `files`, and none in the valid, finished run.
assert_findings(rule, files, locations) if {
	testing.alone($"workflow/{rule}", files) == locations
	testing.alone($"workflow/{rule}", finished) == []
}

manifest_line(line) := $"{manifest}:{line}"

state_line(line) := $"{state}:{line}"
