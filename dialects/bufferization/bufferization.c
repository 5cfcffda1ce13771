// The ops of the `bufferization` dialect, and their rules.
#include <mica/bufferization.h>

#include "ops.h"

// Rules. A type variable is not shaped, and its rules wait until it is known.

static bool verify_alloc_tensor(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "result");
  const size_t count = mica_op_field_count(op, "sizes");
  if (mica_op_field(op, "copy"))
    return !count || MICA_OP_ERROR(op, "takes its sizes from the tensor that it copies, and can have no others");
  if (!mica_type_is_shaped(type))
    return true;
  if (mica_type_rank(type) == MICA_UNRANKED)
    return MICA_OP_ERROR(op, "needs a tensor to copy, since {} has no rank", type);
  size_t dynamic = 0;
  for (size_t i = 0; i < mica_type_rank(type); i++)
    dynamic += mica_type_shape(type)[i] == MICA_DYNAMIC;
  return count == dynamic ||
         MICA_OP_ERROR(op, "has the wrong number of sizes: {}, where {} needs {}", count, type, dynamic);
}

static bool verify_same_shape(const mica_op *op) {
  const mica_type *from = mica_value_type(mica_op_operand(op, 0)), *to = mica_op_field_type(op, "result");
  if (!mica_type_is_shaped(from) || !mica_type_is_shaped(to))
    return true;
  bool is_same = mica_type_rank(from) == mica_type_rank(to);
  for (size_t i = 0; is_same && mica_type_rank(to) != MICA_UNRANKED && i < mica_type_rank(to); i++)
    is_same = mica_type_shape(from)[i] == mica_type_shape(to)[i];
  return is_same || MICA_OP_ERROR(op, "takes {} and gives {}, which must have the very same shape", from, to);
}

static bool verify_materialize(const mica_op *op) {
  const mica_type *dest = mica_op_field_type(op, "dest");
  const mica_value *result = mica_op_field(op, "result");
  if (is_buffer(dest) && result)
    return MICA_OP_ERROR(op, "has no result if its destination is a buffer");
  if (is_buffer(dest))
    return mica_op_attr(op, "writable") || MICA_OP_ERROR(op, "must say that its buffer is 'writable'");
  if (!result || mica_value_type(result) != dest)
    return MICA_OP_ERROR(op, "must give a result with the type of its destination, {}", dest);
  return !(mica_op_attr(op, "restrict") || mica_op_attr(op, "writable")) ||
         MICA_OP_ERROR(op, "can be 'restrict' or 'writable' only if its destination is a buffer");
}

static bool verify_dealloc(const mica_op *op) {
  const size_t buffers = mica_op_field_count(op, "buffers"), conditions = mica_op_field_count(op, "conditions");
  const size_t retained = mica_op_field_count(op, "retained");
  if (conditions != buffers)
    return MICA_OP_ERROR(op, "needs a condition for each buffer, but has {} for {}", conditions, buffers);
  return mica_op_result_count(op) == retained ||
         MICA_OP_ERROR(op, "needs a result for each retained buffer, but has {} for {}", mica_op_result_count(op),
                       retained);
}

static bool infer_ownerships(mica_relation *relation) {
  for (size_t i = 0; i < mica_relation_count(relation, "retained"); i++)
    mica_relation_add_result(relation, "ownerships", mica_type_int(mica_relation_context(relation), 1));
  return true;
}

// Attributes by which a program tells how it wants to be bufferized

static bool verify_argument_attr(const mica_op *function, mica_str name, const mica_attr *value) {
  const mica_str text = mica_attr_string_value(value);
  if (mica_str_is(name, "bufferization.access"))
    return mica_str_is(text, "none") || mica_str_is(text, "read") || mica_str_is(text, "write") ||
           mica_str_is(text, "read-write") ||
           MICA_OP_ERROR(function, "has {} for '{}', which must be \"none\", \"read\", \"write\" or \"read-write\"",
                         value, name);
  if (mica_str_is(name, "bufferization.buffer_layout"))
    return mica_attr_kind_of(value) == MICA_ATTR_AFFINE_MAP || mica_attr_kind_of(value) == MICA_ATTR_STRIDED ||
           MICA_OP_ERROR(function, "has {} for '{}', which must be a layout", value, name);
  if (!mica_str_is(name, "bufferization.writable"))
    return MICA_OP_ERROR(function, "has '{}' on an argument, where it has no meaning", name);
  if (mica_attr_kind_of(value) != MICA_ATTR_INTEGER || !mica_type_is_int(mica_attr_type(value), 1))
    return MICA_OP_ERROR(function, "has {} for '{}', which must be true or false", value, name);
  return mica_op_entry(function, 0) || MICA_OP_ERROR(function, "has no body, so no argument can have '{}'", name);
}

static bool verify_attr(const mica_op *op, mica_str name, const mica_attr *value, mica_attr_holder holder,
                        const mica_type *type) {
  (void)type;
  if (holder != MICA_HELD_BY_OP)
    return holder == MICA_HELD_BY_RESULT || verify_argument_attr(op, name, value);
  if (!mica_str_is(name, "bufferization.manual_deallocation"))
    return MICA_OP_ERROR(op, "has '{}', which has no meaning on an op", name);
  return mica_op_effects(op) & (MICA_EFFECT_ALLOCATE | MICA_EFFECT_FREE) ||
         MICA_OP_ERROR(op, "has '{}', but neither allocates nor frees", name);
}

// Interfaces

static void list_materialize_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  if (is_buffer(mica_op_field_type(op, "dest")))
    receive(MICA_EFFECT_WRITE, mica_op_field(op, "dest"), receiver_data);
}

static const mica_effects_interface writes_buffer = {MICA_IMPLEMENT_EFFECTS, .list = list_materialize_effects};
static const mica_destination_interface writes_dest = {MICA_IMPLEMENT_DESTINATION, .inits = "dest"};
static const mica_escape_interface keeps_no_address = {MICA_IMPLEMENT_ESCAPE};
static const mica_shape_interface copied_or_sized = {MICA_IMPLEMENT_SHAPE, .like = "copy", .dynamic_sizes = "sizes"};
static const mica_shape_interface like_source = {MICA_IMPLEMENT_SHAPE, .like = "source"};

#define TYPES "attr-dict `:` type($source) `to` type($result)"

static const mica_op_def ops[] = {
    {
        MICA_OP("bufferization.alloc_tensor", "A tensor that is to have a buffer of its own."),
        .description = "Its elements are those of `copy`, or else poison. `size_hint` is how many of a sparse tensor's "
                       "elements are expected not to be zero.",
        .operands = "sizes*: index, copy?: T, size_hint?: index",
        .results = "result: T",
        .attributes = "memory_space?: any",
        .where = "T: tensor",
        .traits = "allocates(result)",
        .format =
            "`(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)",
        .verify = verify_alloc_tensor,
        .interfaces = MICA_INTERFACES(&copied_or_sized, &bufferization_alloc_tensor_evaluation),
    },

    {
        MICA_OP("bufferization.dealloc_tensor", "Frees the buffer that a tensor is to have."),
        .operands = "tensor: tensor",
        .traits = "frees(tensor)",
        .format = "$tensor attr-dict `:` type($tensor)",
        .interfaces = MICA_INTERFACES(&bufferization_dealloc_tensor_evaluation),
    },

    {
        MICA_OP("bufferization.to_tensor", "What a buffer holds, as a tensor."),
        .description = "With `restrict`, the tensor is from now on the only way by which the buffer changes. With "
                       "`writable`, ops on the tensor may come to work in the buffer.",
        .operands = "source: memref",
        .results = "result: tensor",
        .attributes = "restrict?: unit, writable?: unit",
        .relations = "same_element(source, result)",
        .traits = "reads(source)",
        .format = "$source (`restrict` $restrict^)? (`writable` $writable^)? " TYPES,
        .verify = verify_same_shape,
        .interfaces = MICA_INTERFACES(&like_source, &bufferization_copy_evaluation),
        .fold = bufferization_fold_to_tensor,
    },

    {
        MICA_OP("bufferization.to_buffer", "A buffer that holds a tensor."),
        .description = "It may be any other buffer that holds that tensor, or a copy, so a write to one may or may not "
                       "show in the others. With `read_only`, nothing writes to it.",
        .operands = "source: tensor",
        .results = "result: memref",
        .attributes = "read_only?: unit",
        .relations = "same_element(source, result)",
        .traits = "pure",
        .format = "$source (`read_only` $read_only^)? " TYPES,
        .verify = verify_same_shape,
        .interfaces = MICA_INTERFACES(&like_source, &bufferization_copy_evaluation),
        .fold = bufferization_fold_to_buffer,
    },

    {
        MICA_OP("bufferization.materialize_in_destination",
                "Puts a tensor into a buffer, or into that of another tensor."),
        .description =
            "Their sizes must be equal. If the destination is a tensor, the result has the source's elements.",
        .operands = "source: tensor, dest: tensor | memref",
        .results = "result?: tensor",
        .attributes = "restrict?: unit, writable?: unit",
        .relations = "same_element(source, dest), same_shape(source, dest)",
        .format = "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` "
                  "functional-type(operands, results)",
        .verify = verify_materialize,
        .interfaces =
            MICA_INTERFACES(&writes_buffer, &writes_dest, &keeps_no_address, &bufferization_materialize_evaluation),
    },

    {
        MICA_OP("bufferization.clone", "A new buffer on the heap, with the sizes and elements of another."),
        .operands = "source: memref",
        .results = "result: memref",
        .traits = "reads(source), allocates(result)",
        .format = "$source " TYPES,
        .interfaces = MICA_INTERFACES(&like_source, &keeps_no_address, &bufferization_copy_evaluation),
        .fold = bufferization_fold_clone,
    },

    {
        MICA_OP("bufferization.dealloc", "Frees each buffer whose condition holds, unless it is retained."),
        .description = "Buffers count as one if they share their memory, which is freed at most once. Each result says "
                       "whether that retained buffer would otherwise have been freed, so that its holder now owns it.",
        .operands = "buffers*: memref, conditions*: i1, retained*: memref",
        .results = "ownerships*: i1",
        .traits = "frees(buffers)",
        .format = "(` ` `(` $buffers^ `:` type($buffers) `)` `if` ` ` `(` $conditions `)`)? "
                  "(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
        .verify = verify_dealloc,
        .infer_results = infer_ownerships,
        .interfaces = MICA_INTERFACES(&keeps_no_address, &bufferization_dealloc_evaluation),
    },
    {0},
};

static bool initialize(mica_dialect *dialect) {
  return mica_dialect_extend(dialect, &buffer_deallocation_part) &&
         mica_dialect_extend(dialect, &buffer_placement_part) && mica_dialect_extend(dialect, &buffer_results_part);
}

const mica_dialect_def *mica_bufferization_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("bufferization", "Passing between tensors and the buffers that hold them."),
      .parses_in_parallel = true,
      .rewrites_in_parallel = true,
      .depends = "arith, memref, tensor",
      .ops = ops,
      .patterns = bufferization_patterns,
      .initialize = initialize,
      .gives_way = true,
      .verify_attr = verify_attr,
  };
  return &dialect;
}
