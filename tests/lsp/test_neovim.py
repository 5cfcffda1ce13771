"""A real editor, set up as the manual says."""
from scratch import ScratchTest


class Neovim(ScratchTest):
    def test_it_mends_an_error_and_then_hovers_renames_and_formats(self):
        self.write("a.mlir", 'func.func @f(%x: i32) -> i32 {\n%sum = arith.addi %x, %x {a = "😀"} : i32 '
                             '%more = arith.muli %x, %typo : i32 // é\nreturn %sum : i32\n}\n')
        self.environment |= {f"XDG_{kind}_HOME": str(self.folder) for kind in ["CACHE", "CONFIG", "DATA", "STATE"]}
        seen = self.output('nvim --headless -n -i NONE -u "$ROOT/tests/lsp/init.lua" a.mlir '
                           '-c "luafile $ROOT/tests/lsp/drive.lua"')
        self.assertEqual(seen, "1:67 %typo is not defined where this use can see it\n    %sum : i32\n")
        self.assertEqual(self.read("a.mlir"),
                         'func.func @f(%x: i32) -> i32 {\n  %total = arith.addi %x, %x {a = "😀"} : i32 '
                         '%more = arith.muli %x, %x : i32 // é\n  return %total : i32\n}\n')
