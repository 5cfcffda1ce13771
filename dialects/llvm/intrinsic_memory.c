// The intrinsics that work on memory and pointers, and those that only tell the optimizer or the debugger something.
#include "intrinsic.h"

#define SIGNATURE_ATTRS "arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>"
#define BLOCK_ATTRS "isVolatile: i1, " LLVM_ALIASING ", " SIGNATURE_ATTRS

// These keep no address that they are given.
#define ACCESS_WITH(name, summary, ...)                                                                                \
  MICA_OP("llvm.intr." name, summary), .interfaces = MICA_INTERFACES(CALLS(name, __VA_ARGS__), &keeps_no_address)
#define ACCESS(name, summary) ACCESS_WITH(name, summary, .aligned = NULL)
#define RUN(name, summary)                                                                                             \
  MICA_OP("llvm.intr." name, summary),                                                                                 \
      .interfaces = MICA_INTERFACES(CALLS(name), &keeps_no_address, &run_effects, &llvm_split_run)
#define COPIES .traits = "reads(src), writes(dst)"
#define MASK "mask: vector<i1>"

#define ON_POINTER(field)                                                                                              \
  .operands = field ": !llvm.ptr", .format = "$" field " attr-dict `:` qualified(type($" field "))"
#define MARKS(name, summary)                                                                                           \
  MICA_OP("llvm.intr." name, summary), ON_POINTER("ptr"),                                                              \
      .interfaces = MICA_INTERFACES(CALLS(name), &keeps_no_address, &marks_lifetime, &llvm_split_marker)
#define SAME_POINTER                                                                                                   \
  .operands = "ptr: T", .results = "res: T", .where = "T: !llvm.ptr",                                                  \
  .format = "$ptr attr-dict `:` qualified(type($ptr))"
#define IN_ORDER(...) .arguments = ((const char *const[]){__VA_ARGS__, NULL})
#define INVARIANT(name, summary, ...)                                                                                  \
  MICA_OP("llvm.intr." name, summary),                                                                                 \
      .interfaces = MICA_INTERFACES(CALLS(name, IN_ORDER(__VA_ARGS__)), &keeps_no_address, &llvm_split_marker)
#define ANNOTATION "annotation: P, fileName: P, line: i32"

#define DESCRIBES(field)                                                                                               \
  .attributes = "varInfo: #llvm.di_local_variable, locationExpr: #llvm.di_expression = <>",                            \
  .format =                                                                                                            \
      "qualified($varInfo) (qualified($locationExpr)^)? `=` $" field " `:` qualified(type($" field ")) attr-dict"

static const mica_escape_interface keeps_no_address = {MICA_IMPLEMENT_ESCAPE};
static const mica_access_interface marks_lifetime = {MICA_IMPLEMENT_ACCESS, .address = "ptr"};

// One that is volatile must keep its place among all ops that touch memory.
static void list_run_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  if (llvm_is_volatile(op))
    receive(MICA_EFFECT_READ | MICA_EFFECT_WRITE, NULL, receiver_data);
}

static const mica_effects_interface run_effects = {MICA_IMPLEMENT_EFFECTS, .list = list_run_effects};

static bool verify_addresses(const mica_op *op, const char *data) {
  const mica_type *pointers = mica_value_type(mica_op_field(op, "ptrs"));
  const mica_type *values = mica_value_type(mica_op_field(op, data));
  return mica_type_with_scalar(pointers, mica_type_element(values)) == values ||
         MICA_OP_ERROR(op, "needs a pointer for each element of {}, but has {}", values, pointers);
}

static bool verify_gather(const mica_op *op) {
  return verify_addresses(op, "res");
}

static bool verify_scatter(const mica_op *op) {
  return verify_addresses(op, "value");
}

// What stands for an invariant stretch is a pointer in the default address space.
static bool relate_start(mica_relation *relation) {
  return mica_relation_narrow(relation, "res", 0, mica_llvm_type_pointer(mica_relation_context(relation), 0));
}

static bool relate_end(mica_relation *relation) {
  return mica_relation_narrow(relation, "start", 0, mica_llvm_type_pointer(mica_relation_context(relation), 0));
}

// `%cond ["align"(%p, %n : !llvm.ptr, i64)] : i1`
static bool parse_assume(mica_parser *parser) {
  const mica_type *type;
  if (!mica_parse_operand(parser, "cond") || !llvm_parse_bundles(parser) || !mica_parse_token(parser, ":") ||
      !(type = mica_parse_type(parser)))
    return false;
  mica_parser_add_types(parser, "cond", &type, 1);
  return mica_parse_attr_dict(parser, false);
}

static void print_assume(mica_printer *printer, const mica_op *op) {
  const mica_attr *tags = mica_op_attr(op, "op_bundle_tags");
  mica_print_text(printer, " ");
  mica_print_value(printer, mica_op_field(op, "cond"));
  mica_print_text(printer, tags && !mica_attr_child_count(tags) ? " " : ""); // As MLIR does.
  llvm_print_bundles(printer, op);
  mica_print_text(printer, " : i1");
  mica_print_attr_dict(printer, op, (const char *const[]){"op_bundle_sizes", "op_bundle_tags", NULL}, false);
}

static const mica_op_def ops[] = {
    // Runs of bytes
    {RUN("memcpy", "Copies bytes between places that are the same or do not overlap."), COPIES,
     .operands = "dst: !llvm.ptr, src: !llvm.ptr, len: integer.signless", .attributes = BLOCK_ATTRS},
    {RUN("memmove", "Copies bytes between places that may overlap."), COPIES,
     .operands = "dst: !llvm.ptr, src: !llvm.ptr, len: integer.signless", .attributes = BLOCK_ATTRS},
    {RUN("memcpy.inline", "Copies a fixed number of bytes, with no call."), COPIES,
     .operands = "dst: !llvm.ptr, src: !llvm.ptr", .attributes = "len: int, " BLOCK_ATTRS},
    {RUN("memset", "Fills bytes."), .traits = "writes(dst)",
     .operands = "dst: !llvm.ptr, val: i8, len: integer.signless", .attributes = BLOCK_ATTRS},
    {RUN("memset.inline", "Fills a fixed number of bytes, with no call."), .traits = "writes(dst)",
     .operands = "dst: !llvm.ptr, val: i8", .attributes = "len: int, " BLOCK_ATTRS},
    {ACCESS("prefetch", "Brings memory into the cache."), .operands = "addr: !llvm.ptr",
     .attributes = "rw: i32, hint: i32, cache: i32"},

    // The elements that a mask selects
    {ACCESS_WITH("masked.load", "Loads them, and takes the others from `pass_thru`.", .aligned = "data"),
     .operands = "data: !llvm.ptr, " MASK ", pass_thru?: @vector", .results = "res: @vector",
     .attributes = "alignment: i32, nontemporal?: unit", .traits = "reads(data)",
     .format = "operands attr-dict `:` functional-type(operands, results)"},
    {ACCESS_WITH("masked.store", "Stores them.", .aligned = "data"),
     .operands = "value: @vector, data: !llvm.ptr, " MASK, .attributes = "alignment: i32", .traits = "writes(data)",
     .format = "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))"},
    {ACCESS_WITH("masked.gather", "Loads each through its own pointer.", .aligned = "ptrs"),
     .operands = "ptrs: vector<!llvm.ptr>, " MASK ", pass_thru?: @vector", .results = "res: @vector",
     .attributes = "alignment: i32", .traits = "reads", .verify = verify_gather,
     .format = "operands attr-dict `:` functional-type(operands, results)"},
    {ACCESS_WITH("masked.scatter", "Stores each through its own pointer.", .aligned = "ptrs"),
     .operands = "value: @vector, ptrs: vector<!llvm.ptr>, " MASK, .attributes = "alignment: i32", .traits = "writes",
     .verify = verify_scatter,
     .format = "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)"},
    {ACCESS("masked.expandload", "Loads them from consecutive places."), .results = "res: @type",
     .operands = "ptr: !llvm.ptr, " MASK ", passthru: @vector", .attributes = SIGNATURE_ATTRS, .traits = "reads(ptr)"},
    {ACCESS("masked.compressstore", "Stores them in consecutive places."), .attributes = SIGNATURE_ATTRS,
     .operands = "value: @vector, ptr: !llvm.ptr, " MASK, .traits = "writes(ptr)"},

    // Pointers and the stack
    {INTRINSIC("ptrmask", "Clears bits of a pointer."), .operands = "ptr: T, mask: integer | vector<integer>",
     .results = "res: T", .where = "T: @pointers", .traits = "pure",
     .format = "$ptr `,` $mask attr-dict `:` functional-type(operands, results)"},
    {INTRINSIC("threadlocal.address", "The address of this thread's copy of a global."),
     .operands = "global: !llvm.ptr", .results = "res: @type", .traits = "pure"},
    {INTRINSIC("stacksave", "The top of the stack."), .results = "res: @type",
     .format = "attr-dict `:` qualified(type($res))"},
    {INTRINSIC("stackrestore", "Frees what the stack has gained since."), ON_POINTER("ptr")},
    {MICA_OP("llvm.intr.vastart", "Starts reading the function's further arguments."), ON_POINTER("arg_list"),
     .interfaces = MICA_INTERFACES(CALLS("va_start")), .traits = "no_inline"},
    {MICA_OP("llvm.intr.vaend", "Ends that."), ON_POINTER("arg_list"), .interfaces = MICA_INTERFACES(CALLS("va_end"))},
    {MICA_OP("llvm.intr.vacopy", "Copies how far that has got."), .interfaces = MICA_INTERFACES(CALLS("va_copy")),
     .operands = "dest_list: !llvm.ptr, src_list: !llvm.ptr",
     .format = "$src_list `to` $dest_list attr-dict `:` type(operands)"},

    // Promises and hints
    {INTRINSIC("assume", "Says that a condition holds, and whatever its operand bundles say."),
     .operands = "cond: i1, op_bundle_operands**(op_bundle_sizes): @type",
     .attributes = "op_bundle_sizes: dense_array<i32>, op_bundle_tags?: array<string>", .verify = llvm_verify_bundles,
     .parse = parse_assume, .print = print_assume},
    {MARKS("lifetime.start", "Says that stack memory comes into use.")},
    {MARKS("lifetime.end", "Says that it goes out of use.")},
    {INVARIANT("invariant.start", "Says that some bytes will not change.", "size", "ptr"), .operands = "ptr: !llvm.ptr",
     .results = "res: !llvm.ptr", .attributes = "size: i64",
     .format = "$size `,` $ptr attr-dict `:` qualified(type($ptr))", .relate = relate_start},
    {INVARIANT("invariant.end", "Says that they may change again.", "start", "size", "ptr"),
     .operands = "start: !llvm.ptr, ptr: !llvm.ptr", .attributes = "size: i64",
     .format = "$start `,` $size `,` $ptr attr-dict `:` qualified(type($ptr))", .relate = relate_end},
    {INTRINSIC("launder.invariant.group", "The same pointer, in a new invariant group."), SAME_POINTER},
    {INTRINSIC("strip.invariant.group", "The same pointer, in no invariant group."), SAME_POINTER},
    {INTRINSIC("experimental.noalias.scope.decl", "Says where an alias scope starts."),
     .attributes = "scope: #llvm.alias_scope", .format = "$scope attr-dict"},
    {INTRINSIC("expect", "`val`, which is likely to be `expected`."), .operands = "val: T, expected: T",
     .results = "res: T", .where = "T: integer.signless", .traits = "pure",
     .format = "$val `,` $expected attr-dict `:` type($val)"},
    {INTRINSIC("expect.with.probability", "The same, with how likely that is."), .operands = "val: T, expected: T",
     .results = "res: T", .where = "T: integer.signless", .attributes = "prob: f64", .traits = "pure",
     .format = "$val `,` $expected `,` $prob attr-dict `:` type($val)"},
    {INTRINSIC("is.constant", "Whether the optimizer has found the value to be a constant."), .operands = "val: @type",
     .results = "res: i1", .traits = "pure"},
    {INTRINSIC("ssa.copy", "The same value, under another name."), .operands = "operand: T", .results = "res: T",
     .traits = "pure", .format = "$operand attr-dict `:` type($operand)"},
    {INTRINSIC("annotation", "An integer, with a string for tools to find."), .operands = "integer: T, " ANNOTATION,
     .results = "res: T", .where = "T: integer.signless, P: !llvm.ptr"},
    {INTRINSIC("ptr.annotation", "A pointer, likewise."), .operands = "ptr: T, " ANNOTATION ", attr: P",
     .results = "res: T", .where = "T: !llvm.ptr, P: !llvm.ptr"},
    {INTRINSIC("var.annotation", "Gives a variable such a string."),
     .operands = "val: !llvm.ptr, " ANNOTATION ", attr: P", .where = "P: !llvm.ptr"},

    // Traps and exceptions
    {INTRINSIC("trap", "Stops the program."), .format = "attr-dict"},
    {INTRINSIC("debugtrap", "Stops in the debugger."), .format = "attr-dict"},
    {INTRINSIC("ubsantrap", "Stops the program, with a reason that can be read from the instruction."),
     .attributes = "failureKind: i8", .format = "prop-dict attr-dict"},
    {INTRINSIC("eh.typeid.for", "The number by which a landing pad knows a type of exception."),
     .operands = "type_info: !llvm.ptr", .results = "res: @type",
     .format = "$type_info attr-dict `:` functional-type(operands, results)"},

    // For the debugger
    {MICA_OP("llvm.intr.dbg.declare", "Says where a variable lives."), .operands = "addr: !llvm.ptr", DESCRIBES("addr"),
     .interfaces = MICA_INTERFACES(&keeps_no_address, &llvm_split_marker, &llvm_slot_declaration)},
    {MICA_OP("llvm.intr.dbg.value", "Says what a variable holds from here on."), .operands = "value: @type",
     DESCRIBES("value"), .interfaces = MICA_INTERFACES(&keeps_no_address, &llvm_split_marker)},
    {MICA_OP("llvm.intr.dbg.label", "Says that a label is here."), .attributes = "label: #llvm.di_label",
     .format = "$label attr-dict"},
    {0},
};

const mica_dialect_def llvm_memory_intrinsics_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};
