"""`mica doc`, and the reference that comes from it."""
from scratch import ScratchTest


class Doc(ScratchTest):
    def test_the_reference_is_current(self) -> None:
        self.shell('''sh "$ROOT/tests/commands/write_reference.sh" mica pages
                      diff -r pages "$ROOT/docs/dialects" || { echo "run: ninja -C $BUILD update-reference"; false; }''')

    def test_a_plugins_dialect_has_a_page(self) -> None:
        page = self.output('mica doc --load-dialect-plugin "$BUILD/lib/bits.so" bits')
        self.assertIn("### `bits.rotl`\n\nRotates left", page)
        self.assertIn("- Syntax: `` $value `,` $amount attr-dict `:` type($result) ``\n", page)
        self.assertIn("- `(bits.rotl $x (constant 0)) -> $x`\n", page)
        self.assertIn("### `--lower-bits`", page)

    def test_an_unknown_dialect_is_refused_with_advice(self) -> None:
        self.refuses("mica doc airth", "did you mean 'arith'?")
        self.refuses("mica doc polynomial", "--load-dialect-plugin")
