// The ops of the `scf` dialect.
#include "ops.h"

#include <mica/pass.h>

mica_op *scf_terminator(const mica_op *op, size_t region) {
  const mica_block *block = mica_op_entry(op, region);
  return block ? mica_block_last_op(block) : NULL;
}

static const mica_op_def ops[] = {
    {
        MICA_OP("scf.for",
                "Runs its body for each value from a lower bound, by a positive step, below an upper bound."),
        .description =
            "The body takes the counter and then the carried values, and yields their next values. The results "
            "are their last. Bounds compare as signed unless the loop is marked `unsigned`. The counter never wraps: "
            "a step past the end of its type ends the loop.",
        .operands = "lower: T, upper: T, step: T, initial*: any",
        .results = "results*: any",
        .attributes = "unsignedCmp?: unit",
        .regions = "body: block",
        .where = "T: integer.signless | index",
        .traits = "recursive_effects, allocation_scope, implicit_terminator(scf.yield)",
        .interfaces = scf_for_interfaces,
        .verify = scf_verify_for,
        .parse = scf_parse_for,
        .print = scf_print_for,
    },

    {
        MICA_OP("scf.if", "Runs one of two regions, and gives what that yields."),
        .operands = "condition: i1",
        .results = "results*: any",
        .regions = "then: block, else: optional_block",
        .traits = "recursive_effects, no_region_arguments, implicit_terminator(scf.yield)",
        .interfaces = scf_if_interfaces,
        .verify = scf_verify_if,
        .parse = scf_parse_if,
        .print = scf_print_if,
    },

    {
        MICA_OP("scf.while", "Runs two regions in turn until the condition that ends the first is false."),
        .description =
            "The values of the `scf.condition` go to the second region, or become the results. Those that the "
            "second region yields go back to the first.",
        .operands = "initial*: any",
        .results = "results*: any",
        .regions = "before: block, after: block",
        .traits = "recursive_effects",
        .interfaces = scf_while_interfaces,
        .verify = scf_verify_while,
        .parse = scf_parse_while,
        .print = scf_print_while,
    },

    {
        MICA_OP("scf.condition", "Ends the first region of a while loop, and says whether the loop goes on."),
        .operands = "condition: i1, values*: any",
        .traits = "pure, terminator, parent(scf.while)",
        .format = "`(` $condition `)` attr-dict ($values^ `:` type($values))?",
    },

    {
        MICA_OP("scf.index_switch", "Runs the region of the case that equals an index, or else the default."),
        .operands = "selector: index",
        .results = "results*: any",
        .attributes = "cases: dense_array<i64>",
        .regions = "default: block, case_regions*: block",
        .traits = "recursive_effects, no_region_arguments, implicit_terminator(scf.yield)",
        .format = "$selector attr-dict (`->` type($results)^)? custom<Cases>($cases, $case_regions) "
                  "`\\n` `` `default` $default",
        .interfaces = scf_index_switch_interfaces,
        .verify = scf_verify_index_switch,
    },

    {
        MICA_OP("scf.execute_region", "Runs a region once, which lets several blocks stand where only one may."),
        .results = "results*: any",
        .attributes = "no_inline?: unit",
        .regions = "body: any",
        .traits = "recursive_effects, no_region_arguments",
        .interfaces = scf_execute_region_interfaces,
        .verify = scf_verify_execute_region,
        .parse = scf_parse_execute_region,
        .print = scf_print_execute_region,
    },

    {
        MICA_OP("scf.yield", "Ends a region, and hands values to the op that holds it."),
        .operands = "values*: any",
        .traits = "pure, terminator, return, parent(scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while)",
        .format = "attr-dict ($values^ `:` type($values))?",
    },

    {
        MICA_OP("scf.parallel", "Runs its body for each point of a grid, in any order or all at once."),
        .description = "Each result combines its initial value with one operand of every turn's `scf.reduce`.",
        .operands = "lower*: index, upper*: index, step*: index, initial*: any",
        .results = "results*: any",
        .regions = "body: block",
        .traits = "recursive_effects, allocation_scope, implicit_terminator(scf.reduce)",
        .interfaces = scf_parallel_interfaces,
        .verify = scf_verify_parallel,
        .parse = scf_parse_parallel,
        .print = scf_print_parallel,
    },

    {
        MICA_OP("scf.reduce",
                "Ends a parallel loop's body, with a region for each operand that combines two such values."),
        .operands = "values*: any",
        .regions = "reductions*: block",
        .traits = "recursive_effects, terminator, parent(scf.parallel)",
        .format = "(`(` $values `:` type($values) `)` $reductions^):(` `)? attr-dict",
        .verify_regions = scf_verify_reduce,
    },

    {
        MICA_OP("scf.reduce.return", "Ends a reduction with the combined value."),
        .operands = "value: any",
        .traits = "pure, terminator, parent(scf.reduce)",
        .format = "$value attr-dict `:` type($value)",
        .verify = scf_verify_reduce_return,
    },
    {0},
};

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Cases"), .parse = scf_parse_cases, .print = scf_print_cases},
    {0},
};

static const mica_pass_def passes[] = {
    {
        MICA_PASS("scf-unroll", "Unrolls innermost `scf.for` loops."),
        .description =
            "A loop that runs at most `max-trips` times is unrolled fully, which may make the loop around it "
            "innermost. Any other with a constant step does `factor` turns at once.",
        .options = "max-trips: int = 8, factor: int = 1",
        .run = scf_unroll,
    },
    {0},
};

extern const mica_pass_def scf_to_cf_passes[]; // In lowerings/scf-to-cf.

// Programs that register this dialect alone count on its lowering.
static const mica_dialect_def lowering_part = {MICA_DIALECT_PART, .passes = scf_to_cf_passes};

static const mica_dialect_def table = {
    MICA_DIALECT("scf", "Loops and conditionals that hold their code in regions."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .depends = "arith",
    .ops = ops,
    .directives = directives,
    .patterns = scf_conditional_patterns,
    .passes = passes,
    .parts = MICA_DIALECT_PARTS(&scf_loop_part, &scf_grid_part, &lowering_part, &scf_forall_part),
};

const mica_dialect_def *mica_scf_dialect(void) {
  return &table;
}
