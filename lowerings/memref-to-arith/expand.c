// `expand-strided-metadata`. A view becomes a `memref.reinterpret_cast` of its source's base buffer, with the layout
// that it describes (mica/layout.h) computed by `arith`. Asking for the metadata of a view then asks its source
// instead.
#include <mica/arith.h>
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

static const char metadata_name[] = "memref.extract_strided_metadata";

static mica_index index_of(mica_value *value) {
  mica_index index = {value, MICA_DYNAMIC};
  if (value)
    mica_indices_absorb_constants(&index, 1, MICA_REFUSE_NONE);
  return index;
}

static mica_index multiply_add(mica_index a, mica_index b, mica_index c, void *builder) {
  return index_of(mica_arith_multiply_add(builder, a, b, c).value);
}

static mica_index if_one(mica_index size, mica_index a, mica_index b, void *builder) {
  if (!size.value)
    return size.constant == 1 ? a : b;
  mica_value *is_one =
      mica_arith_compare(builder, MICA_CMPI_EQ, size.value, mica_builder_index(builder, (mica_index){.constant = 1}));
  mica_value *then = mica_builder_index(builder, a), *otherwise = mica_builder_index(builder, b);
  return index_of(MICA_BUILD_OR_FOLD(builder, "arith.select", MICA_OPERANDS(is_one, then, otherwise)));
}

// The strides that a type states, and then its offset. NULL unless it is a memref with strides.
static int64_t *strides_of(const mica_type *type) {
  if (mica_type_kind_of(type) != MICA_TYPE_MEMREF || mica_type_rank(type) == MICA_UNRANKED)
    return NULL;
  int64_t *strides = MICA_SCRATCH(mica_type_context(type), int64_t, mica_type_rank(type) + 1);
  return mica_type_get_strides(type, strides, strides + mica_type_rank(type)) ? strides : NULL;
}

static mica_index stated_or(int64_t stated, mica_value *value) {
  return (mica_index){stated == MICA_DYNAMIC ? value : NULL, stated};
}

// Asks for the layout of a memref with strides, and returns its base buffer.
static mica_value *read_metadata(mica_builder *builder, mica_value *memref, mica_layout *layout) {
  const mica_type *type = mica_value_type(memref);
  const size_t rank = mica_type_rank(type);
  const int64_t *strides = strides_of(type);
  const mica_op *metadata = MICA_BUILD(builder, metadata_name, MICA_OPERANDS(memref));
  mica_index *entries = MICA_SCRATCH(mica_type_context(type), mica_index, 2 * rank);
  *layout = (mica_layout){rank, entries, entries + rank,
                          .offset = stated_or(strides[rank], mica_op_field(metadata, "offset"))};
  for (size_t i = 0; i < rank; i++) {
    layout->sizes[i] = stated_or(mica_type_shape(type)[i], mica_op_field_at(metadata, "sizes", i));
    layout->strides[i] = stated_or(strides[i], mica_op_field_at(metadata, "strides", i));
  }
  return mica_op_field(metadata, "base_buffer");
}

// Finds the layout of a view with the base buffer of its source, and returns that. NULL, with nothing built, for any
// other value.
static mica_value *describe(mica_builder *builder, const mica_value *view, mica_layout *layout) {
  mica_value *source = mica_value_view_source(view);
  const mica_type *type = mica_value_type(view), *from = source ? mica_value_type(source) : NULL;
  if (!strides_of(type) || !strides_of(from) || mica_type_element(type) != mica_type_element(from) ||
      mica_type_memory_space(type) != mica_type_memory_space(from) ||
      mica_op_is(mica_value_op(view), "memref.assume_alignment"))
    return NULL;
  mica_context *context = mica_type_context(type);
  mica_checkpoint_open(context);
  mica_layout read;
  mica_value *base = read_metadata(builder, source, &read);
  const bool is_described =
      mica_op_describe_view(mica_value_op(view), &read,
                            &(mica_index_arithmetic){MICA_INDEX_ARITHMETIC, .multiply_add = multiply_add,
                                                     .if_one = if_one, .user_data = builder},
                            layout) &&
      !layout->byte_shift.value && !layout->byte_shift.constant;
  (is_described ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  return is_described ? base : NULL;
}

static bool expand_view(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_result_count(op) != 1 || mica_op_has_trait(op, MICA_TRAIT_CAST) ||
      mica_op_is(op, "memref.reinterpret_cast"))
    return false;
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_layout layout;
  mica_value *base = describe(builder, mica_op_result(op, 0), &layout);
  if (!base)
    return false;
  mica_value *cast =
      MICA_BUILD_VALUE(builder, "memref.reinterpret_cast", MICA_FIELDS(MICA_FIELD("source", base)),
                       MICA_INDEX_LISTS({"offsets", &layout.offset, 1}, {"sizes", layout.sizes, layout.rank},
                                        {"strides", layout.strides, layout.rank}),
                       MICA_RESULTS(mica_value_type(mica_op_result(op, 0))));
  mica_op_replace(op, &cast, 1);
  return true;
}

// A new buffer with no layout is its own base.
static mica_value *describe_new(mica_builder *builder, mica_value *buffer, const mica_type *base_type,
                                mica_layout *layout) {
  const mica_op *maker = mica_value_op(buffer);
  const size_t rank = mica_type_rank(mica_value_type(buffer));
  if (mica_type_layout(mica_value_type(buffer)) ||
      !(mica_op_is(maker, "memref.alloc") || mica_op_is(maker, "memref.alloca") ||
        mica_op_is(maker, "memref.get_global")))
    return NULL;
  *layout = (mica_layout){.rank = rank,
                          .sizes = mica_builder_sizes(builder, buffer),
                          .strides = MICA_SCRATCH(mica_builder_context(builder), mica_index, rank)};
  for (size_t i = rank; i-- > 0;)
    layout->strides[i] = i + 1 == rank
                             ? (mica_index){.constant = 1}
                             : multiply_add(layout->strides[i + 1], layout->sizes[i + 1], (mica_index){0}, builder);
  return !rank ? buffer
               : MICA_BUILD_VALUE(
                     builder, "memref.reinterpret_cast", MICA_FIELDS(MICA_FIELD("source", buffer)),
                     MICA_RESULTS(base_type),
                     MICA_INDEX_LISTS({"offsets", &layout->offset, 1}, {"sizes", NULL, 0}, {"strides", NULL, 0}));
}

static bool look_through(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *source = mica_op_field(op, "source"), **results = mica_op_results(op);
  mica_layout layout;
  mica_value *base = describe(builder, source, &layout);
  if (!base && !(base = describe_new(builder, source, mica_value_type(results[0]), &layout)))
    return false;
  results[0] = base;
  results[1] = mica_builder_index(builder, layout.offset);
  for (size_t i = 0; i < layout.rank; i++) {
    results[2 + i] = mica_builder_index(builder, layout.sizes[i]);
    results[2 + layout.rank + i] = mica_builder_index(builder, layout.strides[i]);
  }
  mica_op_replace(op, results, mica_op_result_count(op));
  return true;
}

static const void *prepare(mica_pass *pass, mica_arena *arena) {
  static const mica_pattern_def patterns[] = {
      {MICA_PATTERN("look-through-view", metadata_name), .rewrite = look_through},
      {MICA_PATTERN("expand-view", "@mica.view"), .rewrite = expand_view},
      {0},
  };
  (void)pass;
  mica_patterns *set = mica_patterns_create(arena);
  return mica_patterns_add(set, patterns) ? set : NULL;
}

static bool run(mica_op *root, mica_pass *pass) {
  return mica_rewrite_greedily(root, mica_pass_state(pass), NULL);
}

const mica_pass_def memref_to_arith_passes[] = {
    {MICA_PASS("expand-strided-metadata",
               "Turns views into `memref.reinterpret_cast`, with their layouts computed by `arith`."),
     .title = "ExpandStridedMetadataPass", .depends = "arith, memref", .prepare = prepare, .run = run,
     .gives_way = true},
    {0},
};
