from pathlib import Path

from ucagent.checkers.base import Checker


class ResetTableChecker(Checker):
    def __init__(self, file_path, **kwargs):
        super().__init__()
        self.file_path = file_path

    def do_check(self, timeout=0, **kwargs):
        """Check that the list has its table."""
        path = Path(self.get_path(self.file_path))
        if path.is_file() and "| Register |" in path.read_text(encoding="utf-8"):
            return True, {"message": "The table is there."}
        return False, {"error": f"{self.file_path} has no table of registers."}
