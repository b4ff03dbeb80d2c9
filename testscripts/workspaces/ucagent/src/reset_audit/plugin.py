from pathlib import Path

from ucagent.plugins import Plugin, PluginWorkflow

from . import __version__
from .checkers import ResetTableChecker


def get_plugin():
    root = Path(__file__).resolve().parent
    return Plugin(
        name="reset-audit",
        version=__version__,
        description="Lists the registers that a reset leaves undefined.",
        root=root,
        requires_ucagent=">=26.9",
        checkers=(ResetTableChecker,),
        guide_doc_paths=(root / "Guide_Doc",),
        workflows=(PluginWorkflow(name="audit", config_file=root / "workflows" / "audit.yaml"),),
    )
