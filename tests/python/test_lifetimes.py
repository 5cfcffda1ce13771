"""IR lives while it is referred to, raises once it is gone, and leaves no memory behind."""
import gc
import inspect
import unittest
import weakref
from concurrent.futures import ThreadPoolExecutor

import mica

FUNCTION = """func.func @f%d(%%x: i32, %%c: i1) -> i32 {
  %%zero = arith.constant 0 : i32
  %%same = arith.addi %%x, %%zero : i32
  %%unused = scf.if %%c -> i32 {
    scf.yield %%x : i32
  } else {
    scf.yield %%same : i32
  }
  return %%same : i32
}
"""
ONE, MANY = FUNCTION % 0, "".join(FUNCTION % i for i in range(40))


def handles_of(module):
    choice = next(module.walk("scf.if"))
    return [choice, choice.result, choice.regions[0], choice.regions[0].entry]


class Stale(unittest.TestCase):
    def assert_stale(self, handle, reason):
        """Every property raises, and so does printing."""
        self.assertFalse(handle.is_alive)
        self.assertIn("stale", repr(handle))
        names = [name for name, member in inspect.getmembers(type(handle)) if isinstance(member, property)]
        for name in set(names) - {"is_alive", "context"}:
            with self.subTest(name), self.assertRaisesRegex(mica.StaleError, reason):
                repr(getattr(handle, name))
        with self.assertRaisesRegex(mica.StaleError, reason):
            str(handle)

    def test_what_a_pass_erased_stays_stale_when_its_memory_is_used_again(self):
        module = mica.parse(ONE)
        handles, function = handles_of(module), module.symbols["f0"]
        places = {handle: i for i, handle in enumerate(handles)}
        module.run_passes("canonicalize")
        fresh = handles_of(mica.parse(ONE, context=module.context))
        for i, handle in enumerate(handles):
            self.assert_stale(handle, "erased")
            self.assertEqual(places[handle], i)
            self.assertNotIn(handle, fresh)
        self.assertEqual(function.sym_name, "f0")

    def test_nothing_outlasts_a_closed_context(self):
        with mica.Context() as context:
            handles = handles_of(mica.parse(ONE, context=context))
            type, builder = handles[1].type, mica.Builder(handles[0])
        for handle in handles:
            self.assert_stale(handle, "closed")
        for use in [lambda: str(type), lambda: type.width, lambda: builder.constant(1, "i8"),
                    lambda: mica.parse("", context=context)]:
            self.assertRaisesRegex(mica.StaleError, "closed", use)
        context.close()

    def test_an_op_that_a_pattern_erased_is_stale_at_once(self):
        @mica.pattern("scf.if")
        def erase(op, builder):
            op.next.erase()
            op.erase()
            op.condition

        module = mica.parse(ONE.replace("return %same", "return %unused"))
        self.assertRaisesRegex(mica.StaleError, "'scf.if' has been erased", module.apply_patterns, erase)


class Memory(unittest.TestCase):
    def setUp(self):
        gc.disable()  # It knows nothing of the memory that C holds.
        self.addCleanup(gc.enable)

    def test_a_module_goes_with_the_last_handle_into_it(self):
        value = next(mica.parse(ONE).walk("arith.addi")).lhs
        context = weakref.ref(value.context)
        self.assertEqual(value.block.parent.parent.name, "builtin.module")
        del value
        self.assertIsNone(context())

    def test_a_moved_op_keeps_its_new_module(self):
        source = mica.parse(ONE)
        function, target = source.symbols["f0"], mica.parse("", context=source.context)
        mica.Builder(target.body.entry).insert(function)
        del source, target
        function.context.memory
        self.assertEqual(list(function.parent), [function])

    def test_a_clone_that_is_dropped_gives_up_its_uses(self):
        _, same, *_ = mica.parse(ONE).symbols["f0"]
        same.clone()
        same.rhs, zero = same.lhs, same.rhs.op
        zero.erase()

    def test_a_shared_context_stays_flat(self):
        for threads in (1, 2):
            context, sizes = mica.Context(threads=threads), []
            for _ in range(2):
                for _ in range(60):
                    module = mica.parse(MANY, context=context)
                    list(module.walk("scf.if", "arith.addi"))
                    module.clone().run_passes("func.func(canonicalize,convert-scf-to-cf)")
                sizes.append(context.memory)
            self.assertLess(sizes[1], 1.1 * sizes[0], threads)

    def test_threads_of_python_share_a_context(self):
        def optimize(context):
            module = mica.parse(MANY, context=context)
            module.run_passes("func.func(canonicalize)")
            return str(module)

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(optimize, [mica.Context()] * 12)), {optimize(None)})
