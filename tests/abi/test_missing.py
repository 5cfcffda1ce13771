"""Every public call, given NULL for a name, a hook, a table or an array that has elements. As in test_misuse.py, the
calls come from the headers, so a new one is covered at once."""
import re

import test_misuse
from scratch import BUILD, ScratchTest

HEADERS = sorted(header.stem for header in (BUILD / "include/mica").iterdir())
# A valid argument for each kind of parameter, or for one kind and name.
VALID = test_misuse.HANDLES | test_misuse.OTHERS | {
    "mica_session *": "session", "mica_str": 'MICA_STR("lhs")', "mica_number *": "&number", "void *": "zeros",
    "mica_capture *": "capture", "mica_patterns *": "mica_patterns_create(arena)",
    "mica_timer *": "mica_timer_create()", "mica_list *": "mica_list_create(arena)",
    "mica_value **": "(mica_value *[]){value, value}", "mica_type **": "&type", "mica_attr **": "&attr",
    "mica_block **": "&block", "char **": '(const char *[]){"lhs", NULL}', "int64_t *": "(int64_t[]){1, 1}",
    "uint32_t": "32", "mica_type * memref": 'mica_type_from_text(context, MICA_STR("memref<2xi8>"))',
    "mica_op * reduce": "mica_region_parent(region)", "size_t * counts": "(size_t[]){1}",
    "mica_attr * map_or_set": 'mica_attr_from_text(context, MICA_STR("affine_map<(d0) -> (d0)>"))',
    "mica_attr * expression": 'mica_attr_child(mica_attr_from_text(context, MICA_STR("affine_map<(d0) -> (d0)>")), 0)',
    "mica_op * before": "NULL", "mica_block * before": "NULL", "mica_block * target": "mica_block_next(block)",
    "size_t dimensions": "1", "mica_array *": "mica_array_create(machine, type, NULL, 0, MICA_STORAGE_HEAP)",
    "mica_attr * groups": 'mica_attr_from_text(context, MICA_STR("[[0]]"))',
    "mica_type * collapsed": 'mica_type_from_text(context, MICA_STR("memref<2xi8>"))',
    "mica_source *": 'mica_session_add_source(session, "f", MICA_STR("mica-dialect 1\\ndialect d"), 1)',
    "mica_part *": "(mica_part[]){mica_part_int(1)}", "mica_value_list *": "&(mica_value_list){&value, 1}"}
# Arrays that neither their type nor their name gives away.
ARRAYS = {"shape", "erase", "is_equality", "binary", "scalable", "items"}
# What only looks like one: places for results, and the arguments of a `main`.
NOT_ARRAYS = {("int64_t **", "sizes"), ("mica_attr **", "groups"), ("uint32_t *", "offsets"), ("void *", "bytes"),
              ("char **", "argv")}
# These are had only inside a hook, which is where their calls are made.
HOOKS = ("parser", "printer", "fold", "relation", "rewriter", "pass", "llvm_site")
# Where the headers give NULL a meaning.
OPTIONAL = {f"mica_{label}" for label in """
    array_allocate:symbols block_create:locs context_set_activity:name conversion_set_dynamic:names
    conversion_set_illegal:names conversion_set_legal:names dialect_load:hooks main:tool op_vectorize:sizes
    opt_main:tool print_attr_dict:elided
    rewriter_decline:reason rewrites_observe:observer session_set_annotator:annotator session_set_handler:handler
    session_set_remark_filter:filter table_read:table timer_set_phase:name type_vector:scalable
    vector_append:items""".split()}
# These refuse the op that they are tried with before they look at this argument.
NEEDS_OWN_OP = {"mica_scf_end:values", "mica_scf_print_carried:keyword", "mica_llvm_element_address:indices"}
# Tables in which no field is required.
EMPTY_IS_FINE = {f"mica_{name}:+" for name in """
    dialect_extend dialect_load main opt_main pass_outer_analysis pass_preserve pipeline_instrument""".split()}
# These know of no context to report to, and only fail.
NO_CONTEXT = re.compile(r"mica_((str|number|int|float|reflect|reflection)_|descend|nearest_name)")

PROGRAM = r"""
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static mica_session *session; static mica_context *context; static mica_arena *arena; static mica_op *root, *op;
static mica_region *region; static mica_block *block; static mica_value *value; static mica_use *use;
static mica_builder *builder; static mica_pipeline *pipeline; static mica_machine *machine; static mica_number number;
static const mica_type *type; static const mica_attr *attr; static void *zeros[64]; static int status;

static bool discard(mica_str text, void *user_data) { return true; }
static void *nothing(void) { return NULL; }
static void show(const mica_diagnostic *diagnostic, void *user_data) {
  mica_diagnostic_print(diagnostic, MICA_STYLE_MESSAGE, mica_write_file, stdout);
}

// Makes the call in a child, and writes about it. A hook may run under a capture, so the child has its own.
#define TRY(label, call)                                                                                      \
  if (printf("\n@%s: ", label), fflush(stdout), !fork()) {                                                    \
    mica_session_set_handler(session, show, NULL);                                                            \
    mica_capture *capture = mica_capture_begin(context);                                                      \
    call;                                                                                                     \
    for (const mica_diagnostic *d = mica_capture_first(capture); d; d = mica_diagnostic_next(d))              \
      show(d, NULL);                                                                                          \
    _exit(fflush(stdout));                                                                                    \
  } else if (wait(&status), status) printf("crashed");

static bool in_parser(mica_parser *parser) { CALLS(parser) return true; }
static void in_printer(mica_printer *printer, const mica_op *probe) { CALLS(printer) }
static bool in_fold(const mica_op *probe, mica_fold *fold) { CALLS(fold) return false; }
static bool in_relation(mica_relation *relation) { CALLS(relation) return true; }
static bool in_rewriter(mica_op *probe, mica_rewriter *rewriter) { CALLS(rewriter) return false; }
static bool in_pass(mica_op *module, mica_pass *pass) { CALLS(pass) return true; }
static bool in_llvm_site(mica_llvm_site *llvm_site) { CALLS(llvm_site) return false; }

static const mica_llvm_lowering lowering = {
    MICA_LLVM_LOWERING("t"),
    .rules = (const mica_llvm_rule[]){{MICA_LLVM_RULE("t.probe"), .lower = in_llvm_site}, {0}}};

static const mica_dialect_def dialect = {
    MICA_DIALECT("t", "."),
    .ops = (const mica_op_def[]){{MICA_OP("t.probe", "."), .operands = "lhs*: any", .results = "rhs*: any",
                                  .parse = in_parser, .print = in_printer, .fold = in_fold, .relate = in_relation},
                                 {0}},
    .patterns = (const mica_pattern_def[]){{MICA_PATTERN("probe", "t.probe"), .rewrite = in_rewriter}, {0}},
    .passes = (const mica_pass_def[]){{MICA_PASS("probe", "."), .options = "lhs: int = 1", .run = in_pass},
                                      {MICA_PASS("lower-probe", "."), MICA_LLVM_PASS(&lowering)}, {0}}};

int main(void) {
  session = mica_session_create("missing");
  mica_session_set_option(session, MICA_OPTION_CHECK_HANDLES, true);
  context = mica_context_create(session);
  mica_dialect_register_all(context);
  mica_dialect_register(context, &dialect);
  root = mica_parse_text(context, MICA_STR("func.func @f(%x: i8) { %y = arith.addi %x, %x : i8 cf.br ^a "
                                           "^a: cf.br ^a }"), "input");
  region = mica_op_region(mica_block_first_op(mica_op_entry(root, 0)), 0);
  block = mica_region_first_block(region), op = mica_block_first_op(block), value = mica_op_operand(op, 0);
  use = mica_op_use(op, 0), builder = mica_builder_before(op), arena = mica_context_arena(context);
  pipeline = mica_pipeline_create(context), machine = mica_machine_create(context, NULL);
  type = mica_value_type(value), attr = mica_attr_string(context, MICA_STR("f"));
  mica_attr_get_number(mica_attr_int(type, 1), &number);
  CALLS(main)
  mica_op *probe = mica_parse_text(context, MICA_STR("t.probe"), "input");
  mica_op_text(probe, NULL, arena);
  mica_op_run_passes(probe, "probe,lower-probe,canonicalize");
  _exit(fflush(stdout));
}
"""


def can_be_missing(kind: str, name: str) -> bool:
    """Whether a parameter is a name, a hook, a table or an array."""
    is_array = kind.endswith(" **") or (kind.endswith("*") and name.endswith("s") and not kind.startswith("mica_"))
    is_table = re.fullmatch(r"mica_(\w+_def|\w+_spec|split_rule|part|loc|value_list) \*", kind) or name == "table"
    if (kind, name) in NOT_ARRAYS or kind == "mica_node_def *":
        return False
    return bool(is_array or is_table or kind in ("char *", "hook") or kind.endswith("_fn") or name in ARRAYS)


def valid_argument(kind: str, name: str) -> str:
    if kind == "size_t" and re.search("count|rank|capacity", name):
        return "1"
    if kind.removeprefix("mica_").removesuffix(" *") in HOOKS:
        return kind.removeprefix("mica_").removesuffix(" *")
    if re.fullmatch(r"mica_(?!node)(\w+_def|split_rule) \*", kind):
        return f"({kind[:-2]}[]){{{{.size = sizeof({kind[:-2]})}}, {{0}}}}"
    if kind == "hook" or kind.endswith("_fn"):
        return VALID.get(kind, "(void *)nothing")
    return VALID.get(f"{kind} {name}") or VALID.get(kind, "(void *)zeros" if kind.endswith("*") else f"({kind}){{0}}")


def trials() -> dict[str, dict[str, str]]:
    """For each place where calls are made, a call for each label. One that ends in `+` has only valid arguments,
    but for a table, which has nothing but its size."""
    places = {place: {} for place in (*HOOKS, "main")}
    for name, parameters in test_misuse.declarations(HEADERS):
        valid = [valid_argument(*parameter) for parameter in parameters]
        if name.startswith("mica_branch_"):
            valid[0] = "mica_block_last_op(block)"
        calls = places[next((argument for argument in valid if argument in HOOKS), "main")]
        for index, (kind, parameter) in enumerate(parameters):
            if can_be_missing(kind, parameter):
                calls[f"{name}:{parameter}"] = f"{name}({', '.join([*valid[:index], 'NULL', *valid[index + 1:]])})"
                calls[f"{name}:+"] = f"{name}({', '.join(valid)})"
    return places


class Missing(ScratchTest):
    def test_no_call_crashes_or_is_silent(self):
        program = "".join(f"#include <mica/{header}.h>\n" for header in HEADERS) + PROGRAM
        labels, empty_tables = set(), set()
        for place, calls in trials().items():
            tries = "\n".join(f'TRY("{label}", {call})' for label, call in calls.items())
            program = program.replace(f"CALLS({place})", f"static int visits; if (!visits++) {{ {tries} }}")
            labels |= calls.keys()
            empty_tables |= {label for label, call in calls.items() if ".size = sizeof" in call}
        self.write("main.c", program)
        self.shell("cc -w main.c $(pkg-config --cflags --libs mica)")
        outcomes = dict(re.findall(r"^@(\S+): (.*?)(?=\n@|\Z)", self.output("./a.out"), re.M | re.S))
        self.assertEqual(outcomes.keys(), labels)
        self.assertLessEqual(OPTIONAL, labels)
        faults = []
        for label, outcome in sorted(outcomes.items()):
            control = outcomes[label.split(":")[0] + ":+"]
            may_be_silent = label in OPTIONAL | NEEDS_OWN_OP or NO_CONTEXT.match(label)
            is_reported = outcome not in ("", control) or re.search("null|table", outcome)
            if label.endswith("+"):
                is_faulty = label in empty_tables and ("crashed" in outcome or not (outcome or label in EMPTY_IS_FINE))
            else:
                is_faulty = "crashed" in outcome or not (may_be_silent or is_reported)
            if is_faulty:
                faults.append(f"{label}: {outcome or 'silent'}")
        self.assertFalse(faults, "\n" + "\n".join(faults))
