// The ops that become a view, an allocation, a copy or one other op.
#include "rules.h"

// Uses that several ops share

static uint32_t gives_only_shape(const mica_use *use, uint32_t usual) {
  (void)use, (void)usual;
  return 0;
}

static uint32_t needs_no_gaps(const mica_use *use, uint32_t usual) {
  (void)use;
  return usual | MICA_TENSOR_CONTIGUOUS;
}

static uint32_t is_forwarded(const mica_use *use, uint32_t usual) {
  (void)use, (void)usual;
  return MICA_TENSOR_FORWARDED;
}

// `tensor`

static mica_tensor_origin is_undefined(const mica_value *result, const mica_type **type) {
  (void)result, (void)type;
  return MICA_TENSOR_UNDEFINED;
}

static bool rewrite_empty(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  return buffer_replace(op, buffer_allocate_sized(builder, op));
}

// No cast goes between two buffers without a rank, nor is one needed.
static bool rewrite_cast(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  return buffer_replace(op, mica_builder_cast(builder, mica_op_field(op, "source"), type_of_result(op)));
}

static bool rewrite_from_elements(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  const int64_t *shape = mica_type_shape(type_of_result(op));
  const size_t rank = mica_type_rank(type_of_result(op)), count = mica_op_operand_count(op);
  mica_value *buffer = buffer_allocate(builder, type_of_result(op), NULL);
  mica_value **numbers = MICA_SCRATCH(mica_op_context(op), mica_value *, count);
  mica_value **indices = MICA_SCRATCH(mica_op_context(op), mica_value *, rank);
  for (size_t position = 0; position < count; position++) {
    for (size_t i = rank, rest = position; i--; rest /= (size_t)shape[i]) {
      const size_t index = rest % (size_t)shape[i];
      if (!numbers[index])
        numbers[index] = mica_builder_index(builder, (mica_index){.constant = (int64_t)index});
      indices[i] = numbers[index];
    }
    MICA_BUILD(builder, "memref.store",
               MICA_FIELDS(MICA_FIELD("value", mica_op_operand(op, position)), MICA_FIELD("memref", buffer),
                           {"indices", indices, rank}));
  }
  return buffer_replace(op, buffer);
}

static uint32_t use_in_reshape(const mica_use *use, uint32_t usual) {
  return is_field(use, "source") ? MICA_TENSOR_REGROUPED | MICA_TENSOR_CONTIGUOUS : usual;
}

// A buffer collapses to rank 0 only if its type says that every size is 1.
static bool rewrite_collapse_shape(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_value *source = mica_op_field(op, "source");
  const mica_type *type = mica_value_type(source);
  int64_t *shape = MICA_SCRATCH(mica_op_context(op), int64_t, mica_type_rank(type));
  for (size_t i = 0; i < mica_type_rank(type); i++)
    shape[i] = mica_type_rank(type_of_result(op)) ? mica_type_shape(type)[i] : 1;
  source = mica_builder_cast(builder, source, mica_type_with_shape(type, shape, mica_type_rank(type)));
  return buffer_replace(op, MICA_BUILD_VALUE(builder, "memref.collapse_shape", .like = op, MICA_OPERANDS(source),
                                             MICA_RESULTS(type_of_result(op))));
}

// Unlike a tensor's, a buffer's list of sizes must say all that its type does.
static bool rewrite_expand_shape(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  size_t rank;
  mica_index *sizes = mica_op_indices(op, "output_shape", &rank);
  for (size_t i = 0; i < rank; i++)
    if (mica_type_shape(type_of_result(op))[i] != MICA_DYNAMIC)
      sizes[i] = (mica_index){.constant = mica_type_shape(type_of_result(op))[i]};
  return buffer_replace(op, MICA_BUILD_VALUE(builder, "memref.expand_shape", .like = op,
                                             MICA_INDEX_LISTS({"output_shape", sizes, rank}),
                                             MICA_RESULTS(type_of_result(op))));
}

// The source's layout has nothing to do with the slice's, so its sizes alone tell which dimensions are dropped.
static bool rewrite_insert_slice(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_slice slice = {mica_op_field(op, "dest"), mica_op_field(op, "source"),
                      .sizes = mica_op_indices(op, "sizes", NULL), .strides = mica_op_indices(op, "strides", NULL)};
  slice.offsets = mica_op_indices(op, "offsets", &slice.rank);
  slice.is_dropped = MICA_SCRATCH(mica_op_context(op), bool, slice.rank);
  const mica_type *part = mica_value_type(slice.part);
  for (size_t i = slice.rank, left = mica_type_rank(part); i--; left -= !slice.is_dropped[i])
    slice.is_dropped[i] = !left || mica_type_shape(part)[left - 1] != slice.sizes[i].constant;
  if (!mica_slice_type(&slice))
    return MICA_OP_ERROR(op, "writes into {}, whose layout has no strides", mica_value_type(slice.whole));
  return buffer_copy_into_slice(builder, slice.part, &slice) && buffer_replace(op, slice.whole);
}

static bool rewrite_concat(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  const size_t along = (size_t)mica_attr_int_value(mica_op_attr(op, "dim")), count = mica_op_operand_count(op);
  mica_index *starts = MICA_SCRATCH(mica_op_context(op), mica_index, count + 1);
  for (size_t i = 0; i < count; i++) {
    const mica_index size = mica_builder_size(builder, mica_op_operand(op, i), along);
    starts[i + 1] = mica_arith_compute(builder, "arith.addi", starts[i], size);
    mica_indices_absorb_constants(&starts[i + 1], 1, MICA_REFUSE_NEGATIVE);
  }
  mica_index *sizes = mica_builder_sizes(builder, mica_op_operand(op, 0));
  mica_index *offsets = MICA_SCRATCH(mica_op_context(op), mica_index, mica_type_rank(type_of_result(op)));
  sizes[along] = starts[count];
  mica_value *buffer = buffer_allocate(builder, type_of_result(op), sizes);
  for (size_t i = 0; i < count; i++) {
    offsets[along] = starts[i];
    if (!buffer_copy_at(builder, mica_op_operand(op, i), buffer, offsets))
      return false;
  }
  return buffer_replace(op, buffer);
}

// `bufferization`

static mica_tensor_origin origin_of_allocated(const mica_value *result, const mica_type **type) {
  const mica_op *op = mica_value_op(result);
  *type = mica_type_memref(mica_type_element(*type), mica_type_shape(*type), mica_type_rank(*type), NULL,
                           mica_op_attr(op, "memory_space"));
  return mica_op_field(op, "copy") ? MICA_TENSOR_FILLED : MICA_TENSOR_UNDEFINED;
}

static bool rewrite_alloc_tensor(mica_op *op, mica_builder *builder, void *user_data) {
  mica_value *source = mica_op_field(op, "copy");
  return source ? buffer_replace(op, buffer_copy_to_result(builder, op, source))
                : rewrite_empty(op, builder, user_data);
}

// What is freed must be needed no more, just as what is written over.
static uint32_t use_in_dealloc(const mica_use *use, uint32_t usual) {
  (void)use, (void)usual;
  return MICA_TENSOR_WRITTEN;
}

// Without `restrict` the buffer may change under the tensor, which therefore gets a copy.
static mica_tensor_origin origin_of_converted(const mica_value *result, const mica_type **type) {
  const mica_op *op = mica_value_op(result);
  if (!mica_op_attr(op, "restrict"))
    return MICA_TENSOR_FILLED;
  *type = mica_value_type(mica_op_field(op, "source"));
  return mica_op_attr(op, "writable") ? MICA_TENSOR_FILLED : MICA_TENSOR_READ_ONLY;
}

static bool rewrite_to_tensor(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_value *source = mica_op_field(op, "source");
  return buffer_replace(op, mica_op_attr(op, "restrict") ? source : buffer_copy_to_result(builder, op, source));
}

static uint32_t use_in_to_buffer(const mica_use *use, uint32_t usual) {
  return usual | MICA_TENSOR_ESCAPES | (mica_op_attr(mica_use_op(use), "read_only") ? 0 : MICA_TENSOR_WRITTEN);
}

static bool rewrite_to_buffer(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_value *buffer = mica_op_field(op, "source");
  const mica_type *type = type_of_result(op);
  if (mica_value_type(buffer) != type && !mica_type_refines(mica_value_type(buffer), type))
    buffer = buffer_copy_to_result(builder, op, buffer);
  return buffer_replace(op, mica_builder_cast(builder, buffer, type));
}

static uint32_t use_in_materialize(const mica_use *use, uint32_t usual) {
  return is_field(use, "dest") ? MICA_TENSOR_WRITTEN | MICA_TENSOR_STAYS : usual | MICA_TENSOR_MOVED;
}

static bool rewrite_materialize(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_value *source = mica_op_field(op, "source"), *dest = mica_op_field(op, "dest");
  return (source == dest || buffer_copy(builder, source, dest)) && buffer_replace(op, dest);
}

// `ub`

// A dynamic size of poison may be any, and zero costs least.
static bool rewrite_poison(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  const mica_type *type = type_of_result(op);
  const size_t rank = mica_type_rank(type) == MICA_UNRANKED ? 0 : mica_type_rank(type);
  mica_value *buffer = buffer_allocate(builder, mica_type_with_shape(type, mica_type_shape(type), rank),
                                       MICA_SCRATCH(mica_op_context(op), mica_index, rank));
  return buffer_replace(op, mica_builder_cast(builder, buffer, type));
}

// `vector`

static bool writes_all(const mica_op *write) {
  const mica_type *base = mica_value_type(mica_op_field(write, "base"));
  const mica_type *vector = mica_value_type(mica_op_field(write, "value"));
  const mica_attr *map = mica_op_attr(write, "permutation_map");
  bool is_whole = !mica_op_field(write, "mask") && !mica_op_has_trait(mica_op_parent(write), MICA_TRAIT_WRAPPER) &&
                  mica_affine_is_permutation(map) && mica_type_element(base) == mica_type_element(vector);
  for (size_t i = 0; is_whole && i < mica_type_rank(base); i++) {
    const int64_t size = mica_type_shape(base)[mica_affine_value(mica_attr_child(map, i))];
    is_whole = size != MICA_DYNAMIC && size <= mica_type_shape(vector)[i] &&
               mica_attr_is_int(mica_value_constant(mica_op_field_at(write, "indices", i)), 0);
  }
  return is_whole;
}

static uint32_t use_in_transfer_write(const mica_use *use, uint32_t usual) {
  return writes_all(mica_use_op(use)) ? MICA_TENSOR_WRITTEN : usual;
}

const buffer_rule buffer_rules[] = {
    RULE("arith.select", .use = is_forwarded),

    RULE("bufferization.alloc_tensor", .origin = origin_of_allocated, .rewrite = rewrite_alloc_tensor),
    RULE("bufferization.dealloc_tensor", .use = use_in_dealloc, .buffer_op = "memref.dealloc"),
    RULE("bufferization.materialize_in_destination", .use = use_in_materialize, .rewrite = rewrite_materialize),
    RULE("bufferization.to_buffer", .use = use_in_to_buffer, .rewrite = rewrite_to_buffer),
    RULE("bufferization.to_tensor", .origin = origin_of_converted, .rewrite = rewrite_to_tensor),

    RULE("tensor.cast", .use = is_forwarded, .rewrite = rewrite_cast),
    RULE("tensor.collapse_shape", .rewrite = rewrite_collapse_shape),
    RULE("tensor.concat", .rewrite = rewrite_concat),
    RULE("tensor.dim", .use = gives_only_shape, .buffer_op = "memref.dim"),
    RULE("tensor.empty", .origin = is_undefined, .rewrite = rewrite_empty),
    RULE("tensor.expand_shape", .rewrite = rewrite_expand_shape),
    RULE("tensor.extract", .buffer_op = "memref.load"),
    RULE("tensor.extract_slice", .buffer_op = "memref.subview"),
    RULE("tensor.from_elements", .rewrite = rewrite_from_elements),
    RULE("tensor.insert", .buffer_op = "memref.store"),
    RULE("tensor.insert_slice", .rewrite = rewrite_insert_slice),
    RULE("tensor.parallel_insert_slice", .rewrite = rewrite_insert_slice),
    RULE("tensor.rank", .use = gives_only_shape, .buffer_op = "memref.rank"),
    RULE("tensor.reshape", .use = use_in_reshape, .buffer_op = "memref.reshape"),

    RULE("ub.poison", .origin = is_undefined, .rewrite = rewrite_poison),

    RULE("vector.gather", .use = needs_no_gaps),
    RULE("vector.scatter", .use = needs_no_gaps),
    RULE("vector.transfer_read", .buffer_op = NULL),
    RULE("vector.transfer_write", .use = use_in_transfer_write),
    {0},
};
