package workflow.subjects_test

import data.workflow.fixture_test as fx

test_valid_workspaces if {
	every files in [fx.base, fx.child, fx.running, fx.finished] {
		fx.report_lines(files) == []
	}
}

test_ordinary_plugin_is_not_a_subject if {
	every path in ["AGENTS.md", "skills/dev-workflow/SKILL.md"] {
		fx.report_lines(fx.remove_file(fx.undeclared_base, path)) == []
	}
	fx.report_lines(object.remove(fx.undeclared_base, ["skills/repo-style/SKILL.md", "skills/repo-build/SKILL.md"])) == []
}

test_only_outermost_directory_is_a_subject if {
	inner := {concat("/", ["sub", path]): content | some path, content in fx.undeclared_base}
	fx.report_lines(inner) == ["manifest/absent sub/cannbot-workflow.yaml:1"]
	fx.report_lines(object.union(inner, fx.base)) == []
}

test_a_child_before_its_base_is_cloned if {
	files := {"agent/skills/repo-x/SKILL.md": fx.format_skill("other", "", "Go.")}
	fx.report_lines(files) == []
	fx.report_lines(fx.put_file(files, "agent/init.sh", "")) == ["override/name-mismatch agent/skills/repo-x/SKILL.md:2"]
}

test_other_packs_skip_the_clone if {
	files := object.union(fx.child, {
		$"{fx.clone}/skills/flow/SKILL.md": "No front matter.",
		".claude/skills/flow": {"link": $"../../{fx.clone}/skills/flow"},
	})
	testing.report(files) == []
}
