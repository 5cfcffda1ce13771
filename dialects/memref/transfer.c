// The ops that move data in the background: transfers between memories, and prefetching. A transfer may take effect at
// any time until it is waited for, so both its ops are taken to have every effect. The interpreter does it at once.
#include "ops.h"

#include <mica/parse.h>
#include <mica/print.h>

// memref.dma_start. As in MLIR it has one list of operands, which the ranks of its buffers divide.

enum { SOURCE, TARGET, TAG, BUFFERS };

// Where each part starts. The indices of a buffer follow it, and a stride is followed by the length of a run.
typedef struct transfer {
  size_t buffers[BUFFERS], count, stride;
} transfer;

static const mica_type *type_at(const mica_op *op, size_t index) {
  return index < mica_op_operand_count(op) ? mica_value_type(mica_op_operand(op, index)) : NULL;
}

static bool divide(const mica_op *op, transfer *parts) {
  size_t next = 0;
  for (size_t i = 0; i < BUFFERS; i++) {
    if (i == TAG)
      parts->count = next++;
    if (!has_rank(type_at(op, next)))
      return false;
    parts->buffers[i] = next;
    next += 1 + mica_type_rank(type_at(op, next));
  }
  parts->stride = next;
  return mica_op_operand_count(op) == next || mica_op_operand_count(op) == next + 2;
}

static bool verify_start(const mica_op *op) {
  transfer parts;
  if (!divide(op, &parts))
    return MICA_OP_ERROR(op,
                         "needs a source, a target, a count and a tag, with an index for each dimension of a buffer, "
                         "and then perhaps a stride and the length of a run");
  for (size_t i = 0, buffer = 0; i < mica_op_operand_count(op); i++)
    if (buffer < BUFFERS && i == parts.buffers[buffer])
      buffer++;
    else if (mica_type_kind_of(type_at(op, i)) != MICA_TYPE_INDEX)
      return MICA_OP_ERROR(op, "needs an index as operand {}, not {}", i, type_at(op, i));
  return true;
}

static bool parse_place(mica_parser *parser, size_t *rank) {
  return mica_parse_operand(parser, "inputs") && mica_parse_token(parser, "[") &&
         mica_parse_operands(parser, "inputs", rank) && mica_parse_token(parser, "]");
}

static void add_indices(mica_parser *parser, size_t count) {
  const mica_type *index = mica_type_index(mica_parser_context(parser));
  while (count--)
    mica_parser_add_types(parser, "inputs", &index, 1);
}

static bool parse_start(mica_parser *parser) {
  size_t following[BUFFERS], extra = 0, count;
  const mica_type **types;
  if (!parse_place(parser, &following[SOURCE]) || !mica_parse_token(parser, ",") ||
      !parse_place(parser, &following[TARGET]) || !mica_parse_token(parser, ",") ||
      !mica_parse_operand(parser, "inputs") || !mica_parse_token(parser, ",") ||
      !parse_place(parser, &following[TAG]) ||
      (mica_parser_accept(parser, ",") && !mica_parse_operands(parser, "inputs", &extra)) ||
      !mica_parse_attr_dict(parser, false) || !mica_parse_token(parser, ":") ||
      !mica_parse_types(parser, &types, &count))
    return false;
  if (count != BUFFERS)
    return MICA_ERROR_AT(mica_parser_context(parser), mica_parser_op_loc(parser),
                         "expected the types of a source, a target and a tag");
  following[TARGET]++;
  following[TAG] += extra;
  for (size_t i = 0; i < BUFFERS; i++) {
    mica_parser_add_types(parser, "inputs", &types[i], 1);
    add_indices(parser, following[i]);
  }
  return true;
}

static void print_start(mica_printer *printer, const mica_op *op) {
  mica_value **inputs = mica_op_operands(op), *buffers[BUFFERS];
  transfer parts;
  if (!divide(op, &parts))
    return;
  for (size_t i = 0; i < BUFFERS; i++) {
    mica_print_text(printer, i ? ", " : " ");
    if (i == TAG) {
      mica_print_value(printer, inputs[parts.count]);
      mica_print_text(printer, ", ");
    }
    mica_print_value(printer, buffers[i] = inputs[parts.buffers[i]]);
    mica_print_text(printer, "[");
    mica_print_values(printer, inputs + parts.buffers[i] + 1, mica_type_rank(mica_value_type(buffers[i])));
    mica_print_text(printer, "]");
  }
  mica_print_text(printer, parts.stride < mica_op_operand_count(op) ? ", " : "");
  mica_print_values(printer, inputs + parts.stride, mica_op_operand_count(op) - parts.stride);
  mica_print_attr_dict(printer, op, NULL, false);
  mica_print_text(printer, " : ");
  mica_print_value_types(printer, buffers, BUFFERS);
}

static bool fold_start(const mica_op *op, mica_fold *fold) {
  bool has_changed = false;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    has_changed |= mica_fold_set_operand(fold, i, memref_before_cast(mica_op_operand(op, i)));
  return has_changed;
}

// The runs lie a stride apart in the slower memory, whose space has the lower number, and side by side in the other.
static bool evaluate_start(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  transfer parts = {0};
  divide(op, &parts);
  const mica_datum *source = operands + parts.buffers[SOURCE], *target = operands + parts.buffers[TARGET];
  const mica_type *from = type_at(op, parts.buffers[SOURCE]), *to = type_at(op, parts.buffers[TARGET]);
  int64_t count = 0, stride = 1, run = 1;
  uint64_t read, written;
  if (!memref_read_index(machine, operands + parts.count, &count) ||
      (parts.stride < mica_op_operand_count(op) && (!memref_read_index(machine, operands + parts.stride, &stride) ||
                                                    !memref_read_index(machine, operands + parts.stride + 1, &run))) ||
      !mica_array_locate(machine, source, source + 1, &read) ||
      !mica_array_locate(machine, target, target + 1, &written))
    return false;
  if (run < 1 || stride < 1 || mica_type_element(from) != mica_type_element(to))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "needs one element type, and a positive stride and run");
  const bool scatters =
      mica_attr_int_value(mica_type_memory_space(to)) < mica_attr_int_value(mica_type_memory_space(from));
  mica_datum element;
  for (uint64_t i = 0; (int64_t)i < count; i++) {
    const uint64_t spread = i / (uint64_t)run * (uint64_t)stride + i % (uint64_t)run;
    if (!mica_array_get(source->as.array, read + (scatters ? i : spread), &element) ||
        !mica_array_set(target->as.array, written + (scatters ? spread : i), &element))
      return false;
  }
  return true;
}

// memref.prefetch

static bool is_locality(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return mica_attr_int_value(attr) >= 0 && mica_attr_int_value(attr) <= 3;
}

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("locality", "an i32 from 0 to 3"), .holds = is_locality, .bound = "i32"},
    {0},
};

// Each is stored as a boolean.
static const mica_enum_def enums[] = {
    {MICA_ENUM("memref.access", "What will be done with a prefetched element."), .cases = "read, write",
     .integer_width = 1},
    {MICA_ENUM("memref.cache", "The cache that a prefetch fills."), .cases = "instr, data", .integer_width = 1},
    {0},
};

static const mica_evaluation_interface start_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_start};

static const mica_op_def ops[] = {
    {
        MICA_OP("memref.dma_start",
                "Starts to copy a number of elements from a place in one buffer to one in another."),
        .description =
            "It is written `%source[%i], %target[%j], %count, %tag[%k]`, with the three buffers' types. After "
            "the tag may come a stride and the length of a run, which spread the elements out in the buffer "
            "whose memory space is lower.",
        .operands = "inputs*: any",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &start_evaluation),
        .verify = verify_start,
        .fold = fold_start,
        .parse = parse_start,
        .print = print_start,
    },

    {
        MICA_OP("memref.dma_wait", "Waits until the transfer with this tag has copied its elements."),
        .operands = "memref: memref & @ranked, indices*: index, count: index",
        .format = "$memref `[` $indices `]` `,` $count attr-dict `:` type($memref)",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &memref_identity_evaluation),
        .verify = memref_verify_indices,
        .fold = memref_fold_access,
    },

    {
        MICA_OP("memref.prefetch", "Hints that an element will soon be read or written."),
        .operands = "memref: memref & @ranked, indices*: index",
        .attributes = "isWrite: memref.access, localityHint: @locality, isDataCache: memref.cache",
        .traits = "writes(memref)",
        .format = "$memref `[` $indices `]` `,` $isWrite `,` `locality` `<` $localityHint `>` `,` "
                  "$isDataCache attr-dict `:` type($memref)",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &memref_identity_evaluation),
        .verify = memref_verify_indices,
        .fold = memref_fold_access,
    },
    {0},
};

const mica_dialect_def memref_transfer_part = {MICA_DIALECT_PART, .ops = ops, .enums = enums, .predicates = predicates,
                                               .gives_way = true};
