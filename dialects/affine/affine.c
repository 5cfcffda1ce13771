// The ops of the `affine` dialect.
#include "ops.h"

const mica_attr *affine_bound_groups(const mica_op *op, size_t slot) {
  return mica_op_attr(op, slot == LOWER_BOUND ? "lowerBoundsGroups" : "upperBoundsGroups");
}

bool affine_is_disjoint(const mica_op *linearize) {
  return !mica_attr_is_int(mica_op_attr(linearize, "disjoint"), 0);
}

mica_reduction affine_reduction_at(const mica_op *parallel, size_t result) {
  return (mica_reduction)mica_attr_int_value(mica_attr_child(mica_op_attr(parallel, "reductions"), result));
}

#define SLOTS(...)                                                                                                     \
  .user_data = (void *)(const affine_slot[]) {                                                                         \
    __VA_ARGS__, {                                                                                                     \
      0                                                                                                                \
    }                                                                                                                  \
  }

#define FUNCTION(choice_, form)                                                                                        \
  .operands = "inputs*: index", .results = "result: index", .attributes = "map: affine_map", .traits = "no_effects",   \
  .format = "affine-apply($map, $inputs) attr-dict", SLOTS({"map", "inputs", .choice = (choice_)}),                    \
  .interfaces = MICA_INTERFACES(&affine_function_speculation, &affine_function_range, &(form)),                        \
  .fold = affine_fold_function, .compute = affine_compute_function

#define ACCESS .where = "M: memref & @ranked", SLOTS({"map", .field = "indices"}), .fold = affine_fold_access
#define ELEMENT "$memref `[` affine-exprs($map, $indices) `]` "

static const mica_op_def ops[] = {
    {
        MICA_OP("affine.apply", "The one result of a map."),
        .description = "The result is poison if a step overflows. Each divisor must be positive.",
        FUNCTION(TAKES_ALL, affine_least_form),
        .verify = affine_verify_apply,
    },

    {
        MICA_OP("affine.min", "The least result of a map."),
        FUNCTION(TAKES_LEAST, affine_least_form),
        .verify = affine_verify_extremum,
    },

    {
        MICA_OP("affine.max", "The greatest result of a map."),
        FUNCTION(TAKES_GREATEST, affine_greatest_form),
        .verify = affine_verify_extremum,
    },

    {
        MICA_OP("affine.for", "Runs its body for each value from the greatest of its lower bounds, by a constant step, "
                              "below the least of its upper bounds."),
        .description = "The body takes the counter and then the carried values, and yields their next values. The "
                       "results are their last.",
        .operands = "lower*: index, upper*: index, initial*: any",
        .results = "results*: any",
        .attributes = "lowerBoundMap: affine_map, upperBoundMap: affine_map, step: index",
        .regions = "body: block",
        .traits = "recursive_effects, allocation_scope, implicit_terminator(affine.yield)",
        SLOTS({"lowerBoundMap", "lower", .choice = TAKES_GREATEST}, {"upperBoundMap", "upper", .choice = TAKES_LEAST}),
        .interfaces = affine_for_interfaces,
        .verify = affine_verify_for,
        .parse = affine_parse_for,
        .print = affine_print_for,
    },

    {
        MICA_OP("affine.if", "Runs its first region if its operands are in a set, and otherwise its second."),
        .operands = "inputs*: index",
        .results = "results*: any",
        .attributes = "condition: affine_set",
        .regions = "then: block, else: optional_block",
        .traits = "recursive_effects, no_region_arguments, implicit_terminator(affine.yield)",
        SLOTS({"condition", .field = "inputs"}),
        .interfaces = affine_if_interfaces,
        .verify = affine_verify_if,
        .parse = affine_parse_if,
        .print = affine_print_if,
    },

    {
        MICA_OP("affine.parallel", "Runs its body for each point of a grid, in any order or all at once."),
        .description = "Each result combines one operand of every turn's `affine.yield`, starting from the identity of "
                       "its reduction.",
        .operands = "inputs*: index",
        .results = "results*: any",
        .attributes = "reductions: array<i64>, lowerBoundsMap: affine_map, lowerBoundsGroups: dense<i32>, "
                      "upperBoundsMap: affine_map, upperBoundsGroups: dense<i32>, steps: array<i64>",
        .regions = "body: block",
        .traits = "recursive_effects, allocation_scope, implicit_terminator(affine.yield)",
        SLOTS({"lowerBoundsMap", .field = "inputs"}, {"upperBoundsMap", .field = "inputs"}),
        .interfaces = affine_parallel_interfaces,
        .verify = affine_verify_parallel,
        .parse = affine_parse_parallel,
        .print = affine_print_parallel,
    },

    {
        MICA_OP("affine.yield", "Ends a region, and hands values to the op that holds it."),
        .operands = "values*: any",
        .traits = "pure, terminator, return, parent(affine.for, affine.if, affine.parallel)",
        .format = "attr-dict ($values^ `:` type($values))?",
        .verify = affine_verify_yield,
    },

    {
        MICA_OP("affine.load", "Reads one element."),
        .operands = "memref: M, indices*: index",
        .results = "result: element(M)",
        .attributes = "map: affine_map",
        ACCESS,
        .traits = "reads(memref)",
        .format = ELEMENT "attr-dict `:` type($memref)",
        .interfaces = affine_load_interfaces,
        .verify = affine_verify_access,
    },

    {
        MICA_OP("affine.store", "Writes one element."),
        .operands = "value: element(M), memref: M, indices*: index",
        .attributes = "map: affine_map",
        ACCESS,
        .traits = "writes(memref)",
        .format = "$value `,` " ELEMENT "attr-dict `:` type($memref)",
        .interfaces = affine_store_interfaces,
        .verify = affine_verify_access,
    },

    {
        MICA_OP("affine.vector_load", "Reads a vector from the innermost dimensions of a buffer."),
        .operands = "memref: M, indices*: index",
        .results = "result: vector & rank(1..)",
        .attributes = "map: affine_map",
        ACCESS,
        .relations = "same_element(memref, result)",
        .traits = "reads(memref)",
        .format = ELEMENT "attr-dict `:` type($memref) `,` type($result)",
        .interfaces = affine_vector_load_interfaces,
        .verify = affine_verify_access,
    },

    {
        MICA_OP("affine.vector_store", "Writes a vector to the innermost dimensions of a buffer."),
        .operands = "value: vector & rank(1..), memref: M, indices*: index",
        .attributes = "map: affine_map",
        ACCESS,
        .relations = "same_element(memref, value)",
        .traits = "writes(memref)",
        .format = "$value `,` " ELEMENT "attr-dict `:` type($memref) `,` type($value)",
        .interfaces = affine_vector_store_interfaces,
        .verify = affine_verify_access,
    },

    {
        MICA_OP("affine.prefetch", "Hints that an element will soon be read or written."),
        .description = "The locality goes from 0, for an element that is used once, to 3.",
        .operands = "memref: M, indices*: index",
        .attributes = "map: affine_map, isWrite: memref.access, localityHint: @locality, isDataCache: memref.cache",
        ACCESS,
        .traits = "writes(memref)",
        .format = ELEMENT "`,` $isWrite `,` `locality` `<` $localityHint `>` `,` "
                          "$isDataCache attr-dict `:` type($memref)",
        .interfaces = affine_hint_interfaces,
        .verify = affine_verify_access,
    },

    {
        MICA_OP("affine.dma_start", "Starts to copy a number of elements from one buffer to another."),
        .description = "It is written `%source[...], %target[...], %tag[...], %count`, with the maps in the attributes "
                       "`src_map`, `dst_map` and `tag_map`. With `, %stride, %run` after that, the elements come in "
                       "runs that start a stride apart in the buffer with the lower memory space.",
        .operands = "values*: any",
        SLOTS({"src_map", "values", .skipped = 1}, {"dst_map", "values", .skipped = 1},
              {"tag_map", "values", .skipped = 1}),
        .interfaces = affine_dma_start_interfaces,
        .fold = affine_fold_access,
        .verify = affine_verify_dma_start,
        .parse = affine_parse_dma,
        .print = affine_print_dma,
    },

    {
        MICA_OP("affine.dma_wait", "Waits for the copy that was started with a tag."),
        .description = "It is written `%tag[...], %count`, with the map in the attribute `tag_map`.",
        .operands = "values*: any",
        SLOTS({"tag_map", "values", .skipped = 1}),
        .interfaces = affine_hint_interfaces,
        .fold = affine_fold_access,
        .verify = affine_verify_dma_wait,
        .parse = affine_parse_dma,
        .print = affine_print_dma,
    },

    {
        MICA_OP("affine.delinearize_index", "Splits an index into its digits in a mixed basis, the highest first."),
        .description =
            "The basis may leave out the bound of the first digit. If that bound is given and the digit is "
            "outside it, all digits are poison. The other bounds must be positive, and their product must not "
            "overflow.",
        .operands = "linear: index, basis[]: index",
        .results = "digits*: index",
        .traits = "no_effects",
        .format = "$linear `into` ` ` `(` $basis `)` attr-dict `:` type($digits)",
        .interfaces = affine_delinearize_interfaces,
        .verify = affine_verify_delinearize,
        .fold = affine_fold_digits,
        .compute = affine_compute_digits,
    },

    {
        MICA_OP("affine.linearize_index", "Joins the digits of an index in a mixed basis, the highest first."),
        .description = "The basis may leave out the bound of the first digit. With `disjoint`, the result is poison if "
                       "a digit is negative or not below its bound. It is always poison if a step overflows.",
        .operands = "digits*: index, basis[]: index",
        .results = "linear: index",
        .attributes = "disjoint: unit | bool = false",
        .traits = "pure, native_properties(disjoint)",
        .format = "`` custom<Disjoint>($disjoint) ` ` `[` $digits `]` `by` ` ` `(` $basis `)` attr-dict `:` "
                  "type($linear)",
        .interfaces = affine_linearize_interfaces,
        .verify = affine_verify_linearize,
        .fold = affine_fold_digits,
        .compute = affine_compute_digits,
    },
    {0},
};

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Disjoint"), .parse = affine_parse_disjoint, .print = affine_print_disjoint},
    {0},
};

static const mica_dialect_def table = {
    MICA_DIALECT("affine", "Loops, conditions and accesses whose indices are affine maps."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .description =
        "A *symbol* is an index that stays the same throughout its function: one that is defined directly there, a "
        "size of a value that is, or the result of a pure op on symbols. A *dimension* is a symbol, the counter of an "
        "affine loop, or an affine function of dimensions. Loops, conditions and accesses take only those. "
        "`affine.apply`, `affine.min` and `affine.max` take any index.",
    .depends = "arith, memref, scf, ub",
    .ops = ops,
    .directives = directives,
    .patterns = affine_map_patterns,
    .parts = MICA_DIALECT_PARTS(&affine_digit_part, &affine_loop_part),
    .gives_way = true,
};

const mica_dialect_def *mica_affine_dialect(void) {
  return &table;
}
