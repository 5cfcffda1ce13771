"""Every call that takes a handle to IR, given NULL, an erased handle or a wild index. The calls come from the headers,
so a new one is covered at once."""
import re
from collections.abc import Callable

from scratch import BUILD, ScratchTest

HEADERS = """ir builder interfaces fold data_layout dialect symbol dominance verify lattice diagnostic print analysis
             convert dataflow range pass rewrite reduce run indices""".split()
# A valid argument for each kind of parameter. Any other is zero.
HANDLES = {"mica_op *": "op", "mica_block *": "block", "mica_region *": "region", "mica_value *": "value",
           "mica_use *": "use", "mica_edge *": "edge", "mica_builder *": "builder"}
OTHERS = {"mica_context *": "context", "mica_arena *": "arena", "mica_type *": "type", "mica_attr *": "attr",
          "char *": '"lhs"', "mica_write_fn": "discard", "mica_op_spec *": 'MICA_SPEC("ub.unreachable")',
          "mica_range *": "&(mica_range){0}", "size_t *": "&(size_t){0}", "mica_folded *": "&(mica_folded){0}",
          "mica_counter *": "&(mica_counter){value}", "mica_carried *": "&(mica_carried){0}",
          "uint64_t *": "&(uint64_t){0}",
          "mica_dominance *": "mica_dominance_create(arena)", "mica_symbols *": "mica_symbols_create(arena)",
          "mica_loops *": "mica_loops_create(arena)", "mica_liveness *": "mica_liveness_create(arena)",
          "mica_loop *": "mica_loops_find(mica_loops_create(arena), mica_block_next(block))",
          "mica_symbol_uses *": "mica_symbol_uses_create(arena, root)",
          "mica_call_graph *": "mica_call_graph_create(arena, root)",
          "mica_conversion *": "mica_conversion_create(arena)", "mica_pipeline *": "pipeline",
          "mica_machine *": "machine", "mica_dialect *": "mica_dialect_first(context)",
          "mica_diagnostic *": 'MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "unsent")',
          "mica_dataflow *": "mica_dataflow_solve_constants(root, arena)"}
ONLY_IN_HOOKS = ("mica_printer *", "mica_fold *", "mica_rewriter *", "mica_pass *", "mica_relation *", "mica_array *")
# Where the headers give NULL a meaning.
OPTIONAL = {"before", "mica_op_is op", "mica_block_split first", "mica_builder_insert op",
            "mica_builder_set_point block", "mica_op_set_operand value", "mica_op_make_operand value",
            "mica_use_set value", "mica_value_constant value", "mica_op_interface op", "mica_op_walk_next root",
            "mica_op_has_trait op", "mica_op_trait_arguments op", "mica_op_replace_by value"}
TAKES_ERASED = {"mica_op_id op", "mica_block_id block", "mica_value_id value", "mica_diagnostic_create_at_op op",
                "mica_op_walk_next root"}
ENDS_WITH_NULL = {"mica_dialect_part index", "mica_diagnostic_part index", "mica_call_graph_component index",
                  "mica_pass_at index", "mica_op_loop_counter index", "mica_op_loop_carried index"}
PRINTS = re.compile(r"_(print|print_graph|text|dump)$")

PROGRAM = r"""
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static bool discard(mica_str text, void *user_data) { return true; }

// Makes the call in a child, and writes one line about it.
#define TRY(label, call)                                                                                      \
  if (printf("\n%s: ", label), fflush(stdout), !fork()) {                                                     \
    call;                                                                                                     \
    for (const mica_diagnostic *d = mica_session_first_diagnostic(session); d; d = mica_diagnostic_next(d))   \
      mica_diagnostic_print(d, MICA_STYLE_MESSAGE, mica_write_file, stdout);                                  \
    _exit(fflush(stdout));                                                                                    \
  } else if (wait(&status), status) printf("crashed");

int main(void) {
  int status;
  mica_session *session = mica_session_create("misuse");
  mica_session_set_option(session, MICA_OPTION_CHECK_HANDLES, true);
  mica_context *context = mica_context_create(session);
  mica_dialect_register_all(context);
  mica_op *root = mica_parse_text(context, MICA_STR("func.func @f(%x: i8) { %y = arith.addi %x, %x : i8 cf.br ^a "
                                                    "^a: cf.br ^a }"), "input");
  mica_region *region = mica_op_region(mica_block_first_op(mica_op_entry(root, 0)), 0);
  mica_block *block = mica_region_first_block(region);
  mica_op *op = mica_block_first_op(block);
  mica_value *value = mica_op_operand(op, 0);
  mica_use *use = mica_op_use(op, 0);
  mica_edge *edge = mica_block_first_edge(mica_block_next(block));
  mica_builder *builder = mica_builder_before(op);
  mica_arena *arena = mica_context_arena(context);
  mica_pipeline *pipeline = mica_pipeline_create(context);
  mica_machine *machine = mica_machine_create(context, NULL);
  const mica_type *type = mica_value_type(value);
  const mica_attr *attr = mica_attr_string(context, MICA_STR("f"));
  mica_op *erased_op = mica_op_clone(mica_region_parent(region), NULL);
  mica_region *erased_region = mica_op_region(erased_op, 0);
  mica_block *erased_block = mica_op_entry(erased_op, 0);
  mica_value *erased_value = mica_block_argument(erased_block, 0);
  mica_op_erase(erased_op);
  CALLS
  _exit(fflush(stdout));
}
"""


def declarations(headers=HEADERS) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each function's name, and the type and name of each of its parameters."""
    text = "".join((BUILD / f"include/mica/{header}.h").read_text() for header in headers)
    text = re.sub(r"\w+ (\w+)\[\w+\]", r"void *\1", text)
    text = re.sub(r"\w+ \(\*(\w+)\)\([^)]*\)", r"hook \1", text).replace("const ", "")
    return [(name, [re.fullmatch(r"\s*(.*?) ?(\w+)", one).groups() for one in parameters.split(",")])
            for name, parameters in re.findall(r"^MICA_API [^(]*?(\w+)\(([^)]*)\);", text, re.M)]


def calls_with(wrong: Callable[[str, str], str | None]) -> dict[str, str]:
    """A call for each parameter, by type and name, that `wrong` has an argument for. The other arguments are valid."""
    calls = {}
    for name, parameters in declarations():
        if any(kind in ONLY_IN_HOOKS for kind, _ in parameters):
            continue
        valid = [(HANDLES | OTHERS).get(kind, f"({kind.replace('hook', 'void *')}){{0}}") for kind, _ in parameters]
        valid = ["NULL" if parameter == "before" else argument for (_, parameter), argument in zip(parameters, valid)]
        for index, (kind, parameter) in enumerate(parameters):
            if argument := wrong(kind, parameter):
                calls[f"{name} {parameter}"] = f"{name}({', '.join(valid[:index] + [argument] + valid[index + 1:])})"
    return calls


class Misuse(ScratchTest):
    def check(self, calls: dict[str, str], message: str, quiet: set[str]) -> None:
        """No call may crash. Each must report its name and `message`, unless it prints IR or `quiet` has it."""
        includes = "".join(f"#include <mica/{header}.h>\n" for header in HEADERS + ["core", "dialects", "parse"])
        tries = "\n".join(f'TRY("{label}", {call})' for label, call in calls.items())
        self.write("main.c", includes + PROGRAM.replace("CALLS", tries))
        self.shell("cc -w main.c $(pkg-config --cflags --libs mica)")
        outcomes = dict(re.findall(r"^(mica_\w+ \w+): (.*)", self.output("./a.out"), re.M))
        self.assertEqual(outcomes.keys(), calls.keys())
        self.assertGreater(len(outcomes), 10)
        faults = []
        for label, outcome in outcomes.items():
            name, parameter = label.split()
            is_quiet = {label, parameter} & quiet or PRINTS.search(name)
            if outcome == "crashed" or not (is_quiet or re.match(f"{name} was given {message}", outcome)):
                faults.append(f"{label}: {outcome}")
        self.assertFalse(faults, "\n" + "\n".join(faults))

    def test_a_null_handle_is_an_error_that_names_the_call(self) -> None:
        self.check(calls_with(lambda kind, _: "NULL" if kind in HANDLES else None), "a null handle", OPTIONAL)

    def test_an_erased_handle_is_an_error_that_names_the_call(self) -> None:
        erased = {f"mica_{kind} *": f"erased_{kind}" for kind in ("op", "region", "block", "value")}
        self.check(calls_with(lambda kind, _: erased.get(kind)), ".* that was erased", TAKES_ERASED)

    def test_a_wild_index_is_an_error_that_names_the_call(self) -> None:
        indices = {("size_t", name) for name in ("index", "region", "start", "removed")}
        self.check(calls_with(lambda *parameter: "999" if parameter in indices else None), "index 999", ENDS_WITH_NULL)
