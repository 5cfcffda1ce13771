// The ops that have no twin on buffers, and become a nest of loops that moves or computes one element at a time.
#include "rules.h"

#include <mica/scf.h>

typedef struct nest {
  mica_builder *builder; // In the innermost body.
  mica_value **counters;
  size_t rank;
} nest;

static mica_index as_index(mica_value *value) {
  return (mica_index){value, MICA_DYNAMIC};
}

// Builds loops over all elements of a buffer, just before `op`.
static nest enter(mica_op *op, mica_value *buffer) {
  const size_t rank = mica_type_rank(mica_value_type(buffer));
  const nest made = {mica_builder_before(op), MICA_SCRATCH(mica_op_context(op), mica_value *, rank), rank};
  const mica_index *sizes = mica_builder_sizes(made.builder, buffer);
  mica_value *zero = rank ? buffer_constant(made.builder, 0) : NULL,
             *one = rank ? buffer_constant(made.builder, 1) : NULL;
  for (size_t i = 0; i < rank; i++) {
    mica_op *loop = mica_scf_begin_for(made.builder, zero, mica_builder_index(made.builder, sizes[i]), one, NULL, 0);
    made.counters[i] = mica_scf_counter(loop);
    mica_builder_set_before(made.builder, MICA_BUILD(made.builder, "scf.yield"));
  }
  return made;
}

static mica_value *load(mica_builder *builder, mica_value *buffer, mica_value *const *indices) {
  return MICA_BUILD_VALUE(
      builder, "memref.load",
      MICA_FIELDS(MICA_FIELD("memref", buffer), {"indices", indices, mica_type_rank(mica_value_type(buffer))}));
}

// Returns the buffer, or NULL after a failure.
static mica_value *store(mica_builder *builder, mica_value *element, mica_value *buffer, mica_value *const *indices) {
  return MICA_BUILD(builder, "memref.store",
                    MICA_FIELDS(MICA_FIELD("value", element), MICA_FIELD("memref", buffer),
                                {"indices", indices, mica_type_rank(mica_value_type(buffer))}))
             ? buffer
             : NULL;
}

// Elements that are computed

static bool rewrite_splat(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_value *buffer = buffer_allocate_sized(builder, op);
  const nest loops = enter(op, buffer);
  return buffer_replace(op, store(loops.builder, mica_op_field(op, "input"), buffer, loops.counters));
}

// Moves the body of an op to the builder's point, and stores what it yields.
static mica_value *store_from_body(const nest *loops, const mica_op *op, mica_value *buffer) {
  mica_op *yield = mica_block_last_op(mica_op_entry(op, 0));
  mica_block_merge(mica_op_entry(op, 0), mica_builder_block(loops->builder), mica_builder_next_op(loops->builder),
                   loops->counters, loops->rank);
  buffer = store(loops->builder, mica_op_operand(yield, 0), buffer, loops->counters);
  mica_op_erase(yield);
  return buffer;
}

static bool rewrite_generate(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_value *buffer = buffer_allocate_sized(builder, op);
  const nest loops = enter(op, buffer);
  return buffer_replace(op, store_from_body(&loops, op, buffer));
}

// Whether any index is outside a buffer. A negative one counts as large.
static mica_value *is_outside(mica_builder *builder, mica_value *buffer, mica_value *const *indices) {
  mica_value *any = mica_builder_constant(builder, NULL, mica_attr_bool(mica_builder_context(builder), false), NULL);
  for (size_t i = 0; i < mica_type_rank(mica_value_type(buffer)); i++) {
    mica_value *size = mica_builder_index(builder, mica_builder_size(builder, buffer, i));
    any = MICA_BUILD_OR_FOLD(builder, "arith.ori",
                             MICA_OPERANDS(mica_arith_compare(builder, MICA_CMPI_UGE, indices[i], size), any));
  }
  return any;
}

// A body that computes anything runs only where there is padding, since elsewhere it may go wrong.
static bool rewrite_pad(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  size_t rank;
  mica_value *source = mica_op_field(op, "source");
  mica_index *low = mica_op_indices(op, "low", &rank), *sizes = mica_builder_sizes(builder, source);
  const mica_index *high = mica_op_indices(op, "high", NULL);
  for (size_t i = 0; i < rank; i++)
    if (mica_type_shape(type_of_result(op))[i] == MICA_DYNAMIC)
      sizes[i] = mica_arith_compute(builder, "arith.addi", mica_arith_compute(builder, "arith.addi", sizes[i], low[i]),
                                    high[i]);
  mica_value *buffer = buffer_allocate(builder, type_of_result(op), sizes);
  const nest loops = enter(op, buffer);
  if (mica_op_effects(op) || !mica_op_is_speculatable(op)) {
    mica_value **inner = MICA_SCRATCH(mica_op_context(op), mica_value *, rank);
    for (size_t i = 0; i < rank; i++)
      inner[i] = mica_arith_compute(loops.builder, "arith.subi", as_index(loops.counters[i]), low[i]).value;
    mica_scf_begin_if(loops.builder, is_outside(loops.builder, source, inner), NULL, 0);
    mica_builder_set_before(loops.builder, MICA_BUILD(loops.builder, "scf.yield"));
  }
  return store_from_body(&loops, op, buffer) && buffer_copy_at(builder, source, buffer, low) &&
         buffer_replace(op, buffer);
}

static bool is_buffer(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_MEMREF;
}

// Replaces an op by loops around one that has this name and works on elements.
static bool build_elementwise(mica_op *op, mica_builder *builder, const char *name) {
  const size_t count = mica_op_result_count(op);
  mica_value **operands = mica_op_operands(op), **shaped = operands, **buffers = mica_op_results(op);
  const mica_type **types = mica_value_types(buffers, count);
  while (!is_buffer(*shaped))
    shaped++;
  if (mica_type_rank(mica_value_type(*shaped)) == MICA_UNRANKED || mica_type_rank(*types) == MICA_UNRANKED)
    return MICA_OP_ERROR(op, "needs loops over a tensor that has no rank");
  const mica_index *sizes = mica_builder_sizes(builder, *shaped);
  for (size_t i = 0; i < count; i++) {
    buffers[i] = buffer_allocate(builder, types[i], sizes);
    types[i] = mica_type_element(types[i]);
  }
  const nest loops = enter(op, *buffers);
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    operands[i] = is_buffer(operands[i]) ? load(loops.builder, operands[i], loops.counters) : operands[i];
  const mica_op *scalar =
      MICA_BUILD(loops.builder, name, .like = op, .operands = operands, .operand_count = mica_op_operand_count(op),
                 .result_types = types, .result_count = count);
  for (size_t i = 0; i < count; i++)
    if (!scalar || !store(loops.builder, mica_op_result(scalar, i), buffers[i], loops.counters))
      return false;
  mica_op_replace(op, buffers, count);
  return true;
}

static bool has_signedness(const mica_value *buffer) {
  return mica_type_signedness(mica_type_element(mica_value_type(buffer))) != MICA_SIGNLESS;
}

static bool rewrite_bitcast(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  if (has_signedness(mica_op_operand(op, 0)) || has_signedness(mica_op_result(op, 0)))
    return MICA_OP_ERROR(op, "cannot work on buffers of signed or unsigned integers");
  return build_elementwise(op, builder, "arith.bitcast");
}

static bool rewrite_elementwise(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  return build_elementwise(op, builder, mica_op_name(op));
}

const mica_bufferization_interface buffer_elementwise_table = {MICA_IMPLEMENT_BUFFERIZATION,
                                                               .rewrite = rewrite_elementwise};

// Gathering and scattering

// The indices in the whole, of which the nest runs over slices.
static mica_value **find_in_whole(const nest *loops, const mica_op *op, const char *name, size_t rank) {
  const mica_attr *dimensions = mica_op_attr(op, name);
  mica_value *list = mica_op_field(op, "indices");
  const size_t outer = mica_type_rank(mica_value_type(list)) - 1;
  mica_value **indices = MICA_SCRATCH(mica_op_context(op), mica_value *, rank + outer + 1), **entry = indices + rank;
  for (size_t i = 0; i < outer; i++)
    entry[i] = loops->counters[i];
  const mica_type *index = mica_type_index(mica_op_context(op));
  for (size_t i = 0; i < mica_elements_count(dimensions); i++) {
    entry[outer] = buffer_constant(loops->builder, (int64_t)i);
    mica_value *read = load(loops->builder, list, entry);
    indices[mica_elements_int(dimensions, i)] =
        mica_value_type(read) == index
            ? read
            : MICA_BUILD_VALUE(loops->builder, "arith.index_cast", MICA_OPERANDS(read), MICA_RESULTS(index));
  }
  const bool keeps_indexed = loops->rank == outer + rank;
  for (size_t i = 0, next = outer; i < rank; i++)
    if (!indices[i])
      indices[i] = loops->counters[next++];
    else
      next += keeps_indexed;
  return indices;
}

static bool is_listed(const mica_attr *dimensions, size_t dimension) {
  for (size_t i = 0; i < mica_elements_count(dimensions); i++)
    if (mica_elements_int(dimensions, i) == (int64_t)dimension)
      return true;
  return false;
}

static bool rewrite_gather(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  mica_value *source = mica_op_field(op, "source"), *list = mica_op_field(op, "indices");
  const size_t rank = mica_type_rank(mica_value_type(source)), outer = mica_type_rank(mica_value_type(list)) - 1;
  mica_index *sizes = MICA_SCRATCH(mica_op_context(op), mica_index, outer + rank), *next = sizes;
  for (size_t i = 0; i < outer; i++)
    *next++ = mica_builder_size(builder, list, i);
  for (size_t i = 0; i < rank; i++)
    if (!is_listed(mica_op_attr(op, "gather_dims"), i))
      *next++ = mica_builder_size(builder, source, i);
    else if (mica_type_rank(type_of_result(op)) == outer + rank)
      next++->constant = 1;
  mica_value *buffer = buffer_allocate(builder, type_of_result(op), sizes);
  const nest loops = enter(op, buffer);
  mica_value *element = load(loops.builder, source, find_in_whole(&loops, op, "gather_dims", rank));
  return buffer_replace(op, store(loops.builder, element, buffer, loops.counters));
}

static uint32_t use_in_scatter(const mica_use *use, uint32_t usual) {
  return usual | (is_field(use, "dest") ? MICA_TENSOR_WRITTEN | MICA_TENSOR_FORWARDED : 0);
}

static bool rewrite_scatter(mica_op *op, mica_builder *builder, void *user_data) {
  (void)builder, (void)user_data;
  mica_value *source = mica_op_field(op, "source"), *buffer = mica_op_field(op, "dest");
  const nest loops = enter(op, source);
  mica_value **indices = find_in_whole(&loops, op, "scatter_dims", mica_type_rank(type_of_result(op)));
  return buffer_replace(op, store(loops.builder, load(loops.builder, source, loops.counters), buffer, indices));
}

// Packing

static uint32_t use_in_packing(const mica_use *use, uint32_t usual) {
  return is_field(use, "dest") ? MICA_TENSOR_WRITTEN : usual;
}

// The indices in the plain buffer of the packed element at which the nest is.
static mica_value **find_unpacked(const nest *loops, const mica_op *op) {
  size_t count;
  const mica_index *tiles = mica_op_indices(op, "inner_tiles", &count);
  const mica_attr *order = mica_op_attr(op, "outer_dims_perm");
  const size_t rank = loops->rank - count;
  mica_value **indices = MICA_SCRATCH(mica_op_context(op), mica_value *, rank);
  for (size_t i = 0; i < rank; i++)
    indices[mica_elements_count(order) ? (size_t)mica_elements_int(order, i) : i] = loops->counters[i];
  for (size_t i = 0; i < count; i++) {
    mica_value **index = &indices[mica_elements_int(mica_op_attr(op, "inner_dims_pos"), i)];
    const mica_index start = mica_arith_compute(loops->builder, "arith.muli", as_index(*index), tiles[i]);
    *index = mica_arith_compute(loops->builder, "arith.addi", start, as_index(loops->counters[rank + i])).value;
  }
  return indices;
}

// Both ops run over the packed buffer, where what lies outside the plain one is padding.
static bool rewrite_packing(mica_op *op, mica_builder *builder, void *user_data) {
  (void)builder, (void)user_data;
  const bool packs = mica_op_is(op, "linalg.pack");
  mica_value *source = mica_op_field(op, "source"), *dest = mica_op_field(op, "dest"), *plain = packs ? source : dest;
  mica_value *padding = packs ? mica_op_field(op, "padding_value") : NULL;
  const int64_t count = mica_type_element_count(mica_value_type(source));
  const bool is_exact = count != MICA_DYNAMIC && count == mica_type_element_count(mica_value_type(dest));
  const nest loops = enter(op, packs ? dest : source);
  mica_value **indices = find_unpacked(&loops, op);
  if (!is_exact && (padding || !packs)) {
    mica_op *choice = mica_scf_begin_if(loops.builder, is_outside(loops.builder, plain, indices), NULL, 0);
    if (padding)
      store(loops.builder, padding, dest, loops.counters);
    mica_scf_end(loops.builder, choice, NULL, 0);
    mica_scf_begin_else(loops.builder, choice);
    mica_builder_set_before(loops.builder, MICA_BUILD(loops.builder, "scf.yield"));
  }
  mica_value *element = load(loops.builder, source, packs ? indices : loops.counters);
  return buffer_replace(op, store(loops.builder, element, dest, packs ? loops.counters : indices));
}

const buffer_rule buffer_loop_rules[] = {
    RULE("linalg.pack", .use = use_in_packing, .rewrite = rewrite_packing),
    RULE("linalg.unpack", .use = use_in_packing, .rewrite = rewrite_packing),
    RULE("tensor.bitcast", .rewrite = rewrite_bitcast),
    RULE("tensor.gather", .rewrite = rewrite_gather),
    RULE("tensor.generate", .rewrite = rewrite_generate),
    RULE("tensor.pad", .rewrite = rewrite_pad),
    RULE("tensor.scatter", .use = use_in_scatter, .rewrite = rewrite_scatter),
    RULE("tensor.splat", .rewrite = rewrite_splat),
    {0},
};
