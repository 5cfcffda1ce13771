"""Testing both sides of a limit by what a command prints."""
import re
from collections.abc import Callable

from scratch import ScratchTest


class EdgeTest(ScratchTest):
    def changes_past(self, limit: int, make: Callable[[int], str], command: str, sign: str, status: int = 0) -> None:
        """The command prints the pattern `sign` for the input just past the limit, and not for the one at it."""
        for size, wanted in (limit, 0), (limit + 1, status):
            result = self.shell(f"ulimit -s 1024 -t 60; {command}", make(size), wanted)
            printed = result.stdout + result.stderr
            self.assertEqual(bool(re.search(sign, printed)), size > limit, f"at {size}: {printed[:2000]}")

    def refuses_past(self, limit: int, make: Callable[[int], str], command: str, message: str) -> None:
        self.changes_past(limit, make, command, f"error: (?s:.*){message}", status=1)
