"""What lets a host's hooks start one job inside another: only taggers touch the spare words of the IR."""
import re
import unittest

from scratch import ROOT


class TagWords(unittest.TestCase):
    def test_only_taggers_touch_them(self):
        sources = [path for folder in ["core", "parser", "printer", "passes", "interpreter", "debugger"]
                   for path in (ROOT / folder).rglob("*.[ch]")]
        users = {str(path.relative_to(ROOT)) for path in sources if re.search(r"\btag_word\b", path.read_text())}
        self.assertEqual(users, {"core/ir/layout.h", "core/ir/tags.h"})
