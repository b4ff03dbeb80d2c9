# The project that ucagent.init writes, by path. <ID>, <PACKAGE> and <CHECKER> are substituted in paths and contents.

ucagent-plugin.toml: |
  schema_version = 1
  name = "<ID>"
  entry = "<PACKAGE>.plugin:get_plugin"
  python_path = "src"

pyproject.toml: |
  [build-system]
  requires = ["setuptools>=64"]
  build-backend = "setuptools.build_meta"

  [project]
  name = "ucagent-<ID>"
  version = "0.1.0"
  description = "Has UCAgent write a report on a design."
  readme = "README.md"
  requires-python = ">=3.11"
  # Once you have tested against a release, give its range here and as requires_ucagent in plugin.py.
  dependencies = ["UCAgent"]

  [project.entry-points."ucagent.plugins"]
  "<ID>" = "<PACKAGE>.plugin:get_plugin"

  [tool.setuptools.packages.find]
  where = ["src"]

  [tool.setuptools.package-data]
  <PACKAGE> = ["Guide_Doc/**/*", "workflows/**/*"]

MANIFEST.in: |
  include ucagent-plugin.toml
  graft src/<PACKAGE>/Guide_Doc
  graft src/<PACKAGE>/workflows
  recursive-include tests *.py

README.md: |
  # <ID>

  A UCAgent plugin with one workflow, `<ID>:report`.

  ```sh
  evaluate --strict                         # check the project, running none of it
  evaluate do ucagent.validate --plugin .   # load it, with UCAgent installed
  python3 -m pip install -e . && python3 -m pytest
  python3 -m build
  ```

src/<PACKAGE>/__init__.py: |
  """The UCAgent plugin <ID>."""

  __version__ = "0.1.0"

src/<PACKAGE>/plugin.py: |
  """Tells UCAgent what the plugin provides."""

  from pathlib import Path

  from ucagent.plugins import Plugin, PluginWorkflow

  from . import __version__
  from .checkers import <CHECKER>


  def get_plugin() -> Plugin:
      root = Path(__file__).resolve().parent
      return Plugin(
          name="<ID>",
          version=__version__,
          description="Has UCAgent write a report on a design.",
          root=root,
          checkers=(<CHECKER>,),
          guide_doc_paths=(root / "Guide_Doc",),
          workflows=(PluginWorkflow(name="report", config_file=root / "workflows" / "report.yaml"),),
      )

src/<PACKAGE>/checkers.py: |
  """Decides when a stage is complete."""

  from pathlib import Path

  from ucagent.checkers.base import Checker


  class <CHECKER>(Checker):
      """Passes once the report has a summary."""

      def __init__(self, report_file: str, **kwargs):
          super().__init__()
          self.report_file = report_file

      def do_check(self, timeout=0, **kwargs) -> tuple[bool, object]:
          """Check that the report exists and has a Summary heading."""
          report = Path(self.get_path(self.report_file))
          if not report.is_file() or "## Summary" not in report.read_text(encoding="utf-8"):
              return False, {"error": f"Write {self.report_file}, with the heading '## Summary'."}
          return True, {"message": f"{self.report_file} has a summary."}

src/<PACKAGE>/workflows/report.yaml: |
  mission:
    name: "Report on {DUT}"
  stage:
    - name: write_report
      desc: Describe the design
      task:
        - "Read the files in {DUT}, and write {OUT}/{DUT}_report.md as {GUIDE_DOC}/<PACKAGE>_report.md says."
      reference_files: ["{GUIDE_DOC}/<PACKAGE>_report.md"]
      output_files: ["{OUT}/{DUT}_report.md"]
      checker:
        - name: summary
          clss: <CHECKER>
          args: {report_file: "{OUT}/{DUT}_report.md"}

src/<PACKAGE>/Guide_Doc/<PACKAGE>_report.md: |
  # Writing the report

  Start with the heading `## Summary`. Below it, say what the design does, and list its ports.

tests/test_plugin.py: |
  from <PACKAGE>.plugin import get_plugin


  def test_every_workflow_has_its_file():
      plugin = get_plugin()
      assert plugin.name == "<ID>"
      assert all(workflow.config_file.is_file() for workflow in plugin.workflows)
