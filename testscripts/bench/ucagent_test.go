//go:build bench

package bench

import (
	"fmt"
	"strings"
	"testing"
)

const provider = `from pathlib import Path

from ucagent.plugins import Plugin, PluginWorkflow

from . import __version__
from .parts import ReportCheckerNAME, make_tools

ROOT = Path(__file__).resolve().parent


def get_plugin():
    review = PluginWorkflow(name="review", config_file=ROOT / "workflows" / "review.yaml", skill_paths=(ROOT / "skills",))
    return Plugin(
        name="ID", version=__version__, description="Reviews a design.", root=ROOT,
        checkers=(ReportCheckerNAME,), tool_factories=(make_tools,), workflows=(review,),
        guide_doc_paths=(ROOT / "docs",), requires_ucagent=">=1.0", python_requirements=("jinja2>=3",),
    )
`

const providerParts = `from ucagent.checkers.base import Checker
from ucagent.tools.uctool import UCTool


class ReportCheckerNAME(Checker):
    def do_check(self, **kwargs):
        return True, "ok"


class Lint(UCTool):
    name: str = "LintNAME"
    args_schema = None


def make_tools(context):
    return [Lint()]
`

const pyproject = `[project]
name = "ucagent-ID"
version = "1.0"
dependencies = ["UCAgent>=1.0", "jinja2>=3"]
[project.entry-points."ucagent.plugins"]
ID = "NAME.plugin:get_plugin"
[tool.setuptools.package-data]
NAME = ["workflows/*", "docs/*", "skills/**/*"]
`

// generatePlugin returns a UCAgent plugin project with a checker, a tool, a skill, and a workflow of ten stages.
func generatePlugin(g *generator, id string) map[string]string {
	name := strings.ReplaceAll(id, "-", "_")
	fill := strings.NewReplacer("NAME", name, "ID", id).Replace
	source := id + "/src/" + name
	files := map[string]string{
		id + "/ucagent-plugin.toml": fill("schema_version = 1\nname = 'ID'\n" +
			"entry = 'NAME.plugin:get_plugin'\npython_path = 'src'\n"),
		id + "/pyproject.toml":           fill(pyproject),
		id + "/MANIFEST.in":              "include ucagent-plugin.toml\ngraft src\ngraft tests\n",
		id + "/tests/test_plugin.py":     "def test_loads():\n    assert True\n",
		source + "/__init__.py":          "__version__ = '1.0'\n",
		source + "/plugin.py":            fill(provider),
		source + "/parts.py":             fill(providerParts),
		source + "/skills/lint/SKILL.md": "---\nname: lint\ndescription: Lints a design. Use before a review.\n---\nRun Lint.\n",
	}
	g.write("mission: {name: Review}\nstage:\n")
	for i := range 10 {
		files[fmt.Sprintf("%s/docs/step_%d.md", source, i%5)] = "# A step\n\n```yaml\nresult: pass\n```\n"
		g.write("  - name: step_%d\n    task: [Review part %[1]d]\n    reference_files: ['{GUIDE_DOC}/step_%d.md']\n", i, i%5)
		g.writeUsually("    desc: A part of the review\n")
		g.write("    checker: [{name: report, clss: ReportChecker%s, args: {file: '{OUT}/%d.md'}}]\n", name, i)
	}
	files[source+"/workflows/review.yaml"] = g.takeText()
	return files
}

func measurePluginJobs(t *testing.T) []job {
	t.Helper()
	return measureJobs(t, 11, []string{"`--pack ucagent`, one plugin", "`--pack ucagent`, 200 plugins"},
		newEvaluateInvocation(generateWorkspace(t, 1, generatePlugin), "--pack", "ucagent"),
		newEvaluateInvocation(generateWorkspace(t, 200, generatePlugin), "--pack", "ucagent"))
}
