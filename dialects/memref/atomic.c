// The ops that read an element, change it and write it back in one step.
#include "ops.h"

// Its cases are those of `mica_reduction`.
static const mica_enum_def enums[] = {
    {MICA_ENUM("memref.atomic_kind", "How an element is combined with a value."),
     .cases =
         "addf, addi, andi, assign, maximumf, maxnumf, maxs, maxu, minimumf, minnumf, mins, minu, mulf, muli, ori, "
         "xori",
     .integer_width = 64},
    {0},
};

static mica_reduction kind_of(const mica_op *op) {
  return (mica_reduction)mica_attr_int_value(mica_op_attr(op, "kind"));
}

static bool verify_atomic(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "value");
  return memref_verify_indices(op) &&
         (mica_reduction_admits(kind_of(op), type) ||
          MICA_OP_ERROR(op, "cannot apply '{}' to {}", mica_reduction_name(kind_of(op)), type));
}

static bool evaluate_atomic(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_datum *value = operands, *buffer = operands + 1;
  uint64_t position;
  if (!mica_array_locate(machine, buffer, buffer + 1, &position) ||
      !mica_array_get(buffer->as.array, position, results))
    return false;
  mica_datum stored = {0};
  if (value->kind == MICA_DATUM_NUMBER && (results->kind == MICA_DATUM_NUMBER || kind_of(op) == MICA_REDUCE_ASSIGN)) {
    mica_number number = {0};
    mica_reduction_combine(kind_of(op), &number, &results->as.number, &value->as.number);
    mica_datum_set_number(&stored, machine, &number);
    mica_number_clear(&number);
  }
  return mica_array_set(buffer->as.array, position, &stored);
}

// memref.generic_atomic_rmw

static bool verify_generic(const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  if (mica_block_argument_count(body) != 1 ||
      mica_value_type(mica_block_argument(body, 0)) != mica_op_field_type(op, "result"))
    return MICA_OP_ERROR(op, "needs a body with one argument, of type {}", mica_op_field_type(op, "result"));
  return true;
}

static bool verify_body(const mica_op *op) {
  MICA_EACH_OP (inner, mica_op_entry(op, 0))
    if (mica_op_effects(inner))
      return MICA_OP_ERROR(inner, "has effects, so it cannot be inside 'memref.generic_atomic_rmw'");
  return true;
}

static bool verify_yield(const mica_op *op) {
  const mica_type *wanted = mica_op_field_type(mica_op_parent(op), "result");
  return mica_op_field_type(op, "value") == wanted ||
         MICA_OP_ERROR(op, "must give {}, not {}", wanted, mica_op_field_type(op, "value"));
}

// MLIR accepts any number of indices here.
static bool evaluate_generic(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  uint64_t position;
  if (mica_op_field_count(op, "indices") != mica_type_rank(mica_op_field_type(op, "memref")))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "does not have an index for each dimension");
  if (!mica_array_locate(machine, operands, operands + 1, &position) ||
      !mica_array_get(operands->as.array, position, results))
    return false;
  *mica_machine_arguments(machine, mica_op_region(op, 0)) = *results;
  const mica_datum *stored = mica_machine_enter(machine, mica_op_region(op, 0));
  return stored && mica_array_set(operands->as.array, position, stored);
}

static const mica_evaluation_interface atomic_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_atomic};
static const mica_evaluation_interface generic_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_generic};

static const mica_op_def ops[] = {
    {
        MICA_OP("memref.atomic_rmw", "Combines an element with a value in one step, and gives what it was before."),
        .operands = "value: E, memref: memref<E> & @ranked, indices*: index",
        .results = "result: E",
        .attributes = "kind: memref.atomic_kind",
        .where = "E: integer.signless | float",
        .traits = "reads(memref), writes(memref)",
        .format = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` "
                  "type($result)",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &atomic_evaluation),
        .verify = verify_atomic,
        .fold = memref_fold_access,
    },

    {
        MICA_OP("memref.generic_atomic_rmw",
                "Replaces an element in one step by what its body makes of it, and gives what it was before."),
        .operands = "memref: M, indices*: index",
        .results = "result: element(M)",
        .regions = "body: block",
        .where = "M: memref<integer.signless | float> & @ranked",
        .traits = "reads(memref), writes(memref), implicit_terminator(memref.atomic_yield)",
        .format = "$memref `[` $indices `]` `:` type($memref) $body attr-dict",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &generic_evaluation),
        .verify = verify_generic,
        .verify_regions = verify_body,
    },

    {
        MICA_OP("memref.atomic_yield", "Gives the new element of a `memref.generic_atomic_rmw`."),
        .operands = "value: any",
        .traits = "pure, terminator, return, parent(memref.generic_atomic_rmw)",
        .format = "$value attr-dict `:` type($value)",
        .verify = verify_yield,
    },
    {0},
};

const mica_dialect_def memref_atomic_part = {MICA_DIALECT_PART, .ops = ops, .enums = enums, .gives_way = true};
