// The tables of the `flint` dialect. Its traits and interfaces are all that Mica's passes need to work on it.
#include "flint.h"

#include <mica/promote.h>
#include <mica/rewrite.h>

const mica_type *flint_container(const char *name, const mica_type *element) {
  const mica_attr *parameter = mica_type_as_attr(element);
  return element ? mica_type_get(mica_type_context(element), name, &parameter, 1) : NULL;
}

const mica_type *flint_element(const mica_type *container) {
  return mica_attr_as_type(mica_type_parameter(container, "element"));
}

static const mica_attr_def types[] = {
    {MICA_TYPE("flint.array", "A row of numbers on the heap."), .parameters = "element: type<i64 | f64>"},
    {MICA_TYPE("flint.stack", "A pile of numbers that grows."), .parameters = "element: type<i64 | f64>"},
    {MICA_TYPE("flint.variable", "A place that holds one value."), .parameters = "element: type<i1 | i64 | f64>"},
    {0},
};

// What goes in or comes out has the type of the container's elements.
static bool relate_element(mica_relation *relation) {
  const mica_type *element = flint_element(mica_relation_type(relation, "container", 0));
  return !element || mica_relation_narrow(relation, "value", 0, element);
}

static const mica_type *held_type(const mica_op *op) {
  return flint_element(mica_value_type(mica_op_result(op, 0)));
}

static const mica_slot_interface is_slot = {MICA_IMPLEMENT_SLOT, .held_type = held_type};
static const mica_access_interface loads_slot = {MICA_IMPLEMENT_ACCESS, .address = "container"};
static const mica_access_interface stores_slot = {MICA_IMPLEMENT_ACCESS, .address = "container", .stored = "value"};

static const mica_op_def ops[] = {
    {
        MICA_OP("flint.var", "Makes a variable, which lasts until its function returns."),
        .results = "container: !flint.variable",
        .traits = "allocates(container), on_stack, parent(func.func)",
        .format = "attr-dict `:` qualified(type($container))",
        .interfaces = MICA_INTERFACES(&is_slot),
    },
    {
        MICA_OP("flint.get", "Reads a variable."),
        .operands = "container: !flint.variable",
        .results = "value: any",
        .traits = "reads(container)",
        .format = "$container attr-dict `:` qualified(type($container))",
        .interfaces = MICA_INTERFACES(&loads_slot),
        .relate = relate_element,
    },
    {
        MICA_OP("flint.set", "Writes a variable."),
        .operands = "container: !flint.variable, value: any",
        .traits = "writes(container)",
        .format = "$container `=` $value attr-dict `:` qualified(type($container))",
        .interfaces = MICA_INTERFACES(&stores_slot),
        .relate = relate_element,
    },
    {
        MICA_OP("flint.new", "Makes an array of zeros. A negative length stops the program."),
        .operands = "length: i64",
        .results = "container: !flint.array",
        .traits = "allocates(container), writes",
        .format = "$length attr-dict `:` qualified(type($container))",
    },
    {
        MICA_OP("flint.free", "Frees an array."),
        .operands = "container: !flint.array",
        .traits = "frees(container)",
        .format = "$container attr-dict `:` qualified(type($container))",
    },
    {
        MICA_OP("flint.length", "The length of an array, which never changes."),
        .operands = "container: !flint.array",
        .results = "length: i64",
        .traits = "pure",
        .format = "$container attr-dict `:` qualified(type($container))",
    },
    {
        MICA_OP("flint.check", "Stops the program unless an index is at least zero and below a length."),
        .operands = "index: i64, length: i64",
        .traits = "writes",
        .format = "$index `below` $length attr-dict",
    },
    {
        MICA_OP("flint.load", "Reads an element, at an index that has been checked."),
        .operands = "container: !flint.array, index: i64",
        .results = "value: any",
        .traits = "reads(container)",
        .format = "$container `[` $index `]` attr-dict `:` qualified(type($container))",
        .relate = relate_element,
    },
    {
        MICA_OP("flint.store", "Writes an element, at an index that has been checked."),
        .operands = "container: !flint.array, index: i64, value: any",
        .traits = "writes(container)",
        .format = "$container `[` $index `]` `=` $value attr-dict `:` qualified(type($container))",
        .relate = relate_element,
    },
    {
        MICA_OP("flint.new_stack", "Makes an empty stack."),
        .results = "container: !flint.stack",
        .traits = "allocates(container)",
        .format = "attr-dict `:` qualified(type($container))",
    },
    {
        MICA_OP("flint.drop", "Frees a stack."),
        .operands = "container: !flint.stack",
        .traits = "frees(container)",
        .format = "$container attr-dict `:` qualified(type($container))",
    },
    {
        MICA_OP("flint.count", "How many numbers a stack holds now."),
        .operands = "container: !flint.stack",
        .results = "count: i64",
        .traits = "reads(container)",
        .format = "$container attr-dict `:` qualified(type($container))",
    },
    {
        MICA_OP("flint.push", "Puts a number on top of a stack."),
        .operands = "container: !flint.stack, value: any",
        .traits = "reads(container), writes(container)",
        .format = "$container `,` $value attr-dict `:` qualified(type($container))",
        .relate = relate_element,
    },
    {
        MICA_OP("flint.pop", "Takes the top number off a stack, which has been checked to have one."),
        .operands = "container: !flint.stack",
        .results = "value: any",
        .traits = "reads(container), writes(container)",
        .format = "$container attr-dict `:` qualified(type($container))",
        .relate = relate_element,
    },
    {
        MICA_OP("flint.print", "Prints a number on a line."),
        .operands = "value: i64 | f64",
        .traits = "writes",
        .format = "$value attr-dict `:` type($value)",
    },
    {0},
};

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(flint.length (flint.new $length)) -> $length")},
    {0},
};

static const mica_pass_def passes[] = {
    {MICA_PASS("flint-remove-checks", "Erases bounds checks that cannot fail."), .run = flint_remove_checks},
    {MICA_PASS("flint-optimize", "Optimizes a Flint program."),
     .pipeline = "mem2reg,canonicalize,cse,flint-remove-checks,loop-invariant-code-motion"},
    {MICA_PASS("flint-lower", "Replaces all but Flint's stacks by Mica's ops."), .anchor = "builtin.module",
     .run = flint_lower},
    {MICA_PASS("convert-flint-to-llvm", "Lowers Flint's stacks."), MICA_LLVM_PASS(&flint_stack_lowering)},
    {0},
};

static const mica_dialect_def dialect = {
    MICA_DIALECT("flint", "The variables, arrays, stacks and output of the Flint language."),
    .depends = "arith, cf, func, memref, scf",
    .types = types,
    .ops = ops,
    .patterns = patterns,
    .passes = passes,
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
};

bool flint_register(mica_context *context) {
  return mica_dialect_register(context, &dialect) != NULL;
}

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return flint_register(context);
}

MICA_PLUGIN("flint", load)
