// The folds and canonical patterns of the `bufferization` dialect: round trips, needless copies and needless frees.
#include "ops.h"

// How many ops are looked at between two, which keeps the work for each op constant.
enum { FARTHEST = 64 };

static bool may_change_memory(const mica_op *op) {
  return mica_op_effects(op) & (MICA_EFFECT_WRITE | MICA_EFFECT_FREE);
}

// The first op after this one in its block that is `last`, or may change memory. NULL if none is near.
static mica_op *next_change(const mica_op *op, const mica_op *last) {
  mica_op *next = mica_op_next(op);
  for (size_t i = 0; next && i < FARTHEST; i++, next = mica_op_next(next))
    if (next == last || may_change_memory(next))
      return next;
  return NULL;
}

static const mica_op *origin_of(const mica_op *op, const char *name) {
  const mica_op *origin = mica_value_op(mica_op_field(op, "source"));
  return mica_op_is(origin, name) && mica_value_op(mica_op_field(origin, "source")) != op ? origin : NULL;
}

// Whether a cast of a buffer to this type cannot fail, given that the sizes fit.
static bool surely_casts(const mica_value *buffer, const mica_type *type) {
  const mica_type *from = mica_value_type(buffer);
  return from == type || mica_type_refines(from, type) ||
         (!mica_type_layout(from) && !mica_type_layout(type) && mica_type_refines(type, from));
}

static bool replace_by_cast(mica_op *op, mica_rewriter *rewriter, mica_value *value) {
  mica_value *cast = mica_builder_cast(mica_rewriter_builder(rewriter), value, mica_op_field_type(op, "result"));
  if (cast)
    mica_op_replace(op, &cast, 1);
  return cast != NULL;
}

// Round trips

bool bufferization_fold_to_tensor(const mica_op *op, mica_fold *fold) {
  const mica_op *origin = origin_of(op, "bufferization.to_buffer");
  return origin && mica_op_field_type(origin, "source") == mica_op_field_type(op, "result") &&
         (mica_op_attr(origin, "read_only") || next_change(origin, op) == op) &&
         mica_fold_to_value(fold, mica_op_field(origin, "source"));
}

// The buffer from which a `to_buffer` has its tensor, if that still holds the same.
static mica_value *original_buffer(const mica_op *op) {
  const mica_op *origin = origin_of(op, "bufferization.to_tensor");
  return origin && (mica_op_attr(origin, "restrict") || next_change(origin, op) == op) ? mica_op_field(origin, "source")
                                                                                       : NULL;
}

bool bufferization_fold_to_buffer(const mica_op *op, mica_fold *fold) {
  mica_value *buffer = original_buffer(op);
  return buffer && mica_value_type(buffer) == mica_op_field_type(op, "result") && mica_fold_to_value(fold, buffer);
}

static bool cast_original_buffer(mica_op *op, mica_rewriter *rewriter) {
  mica_value *buffer = original_buffer(op);
  return buffer && surely_casts(buffer, mica_op_field_type(op, "result"))
             ? replace_by_cast(op, rewriter, buffer)
             : mica_rewriter_decline(rewriter, "no buffer of a fitting type is known to hold the tensor");
}

static bool cast_buffer_instead(mica_op *op, mica_rewriter *rewriter) {
  mica_value *tensor = mica_value_before_cast(mica_op_field(op, "source"));
  const mica_type *type = mica_op_field_type(op, "result");
  if (!tensor || !mica_type_is_shaped(type))
    return mica_rewriter_decline(rewriter, "it has no cast to take in");
  mica_op_set_field(op, "source", &tensor, 1);
  mica_value_retype(mica_op_result(op, 0),
                    mica_type_with_shape(type, mica_type_shape(mica_value_type(tensor)), mica_type_rank(type)));
  return true;
}

static bool load_from_tensor(mica_op *op, mica_rewriter *rewriter) {
  const mica_value *buffer = mica_op_result(op, 0);
  mica_list *loads = mica_list_create(mica_context_scratch(mica_op_context(op)));
  MICA_EACH_USE (use, buffer) {
    if (mica_op_is(mica_use_op(use), "memref.load"))
      mica_list_push(loads, mica_use_op(use));
    else if (!mica_op_attr(op, "read_only") && !mica_op_is(mica_use_op(use), "memref.dim"))
      return mica_rewriter_decline(rewriter, "the buffer may be written");
  }
  for (size_t i = 0; i < mica_list_count(loads); i++) {
    mica_op *load = mica_list_at(loads, i);
    size_t rank;
    mica_value *const *indices = mica_op_field_values(load, "indices", &rank);
    mica_value *element =
        MICA_BUILD_VALUE(mica_builder_before(load), "tensor.extract",
                         MICA_FIELDS(MICA_FIELD("tensor", mica_op_field(op, "source")), {"indices", indices, rank}));
    mica_op_replace(load, &element, 1);
  }
  return mica_list_count(loads) || mica_rewriter_decline(rewriter, "nothing loads from the buffer");
}

static bool make_sizes_static(mica_op *op, mica_rewriter *rewriter) {
  return mica_op_absorb_sizes(op) || mica_rewriter_decline(rewriter, "no dynamic size is a constant");
}

// Clones

bool bufferization_fold_clone(const mica_op *op, mica_fold *fold) {
  const mica_op *cast = origin_of(op, "memref.cast");
  mica_value *source = cast ? mica_op_field(cast, "source") : NULL;
  return source && !mica_op_is(mica_value_op(source), "memref.cast") &&
         mica_type_rank(mica_value_type(source)) != MICA_UNRANKED && mica_fold_set_field(fold, "source", &source, 1);
}

// Until memory changes the two buffers are alike, so if the first change is to free either, one will do.
static bool share_with_clone(mica_op *op, mica_rewriter *rewriter) {
  mica_value *source = mica_op_field(op, "source");
  mica_op *change = next_change(op, NULL);
  const mica_value *freed = mica_op_is(change, "memref.dealloc") ? mica_op_field(change, "memref") : NULL;
  if (source == mica_op_result(op, 0) || (freed != source && freed != mica_op_result(op, 0)))
    return mica_rewriter_decline(rewriter, "memory may change before either buffer is freed");
  if (!surely_casts(source, mica_op_field_type(op, "result")))
    return mica_rewriter_decline(rewriter, "the source may have another layout");
  mica_op_erase(change);
  return replace_by_cast(op, rewriter, source);
}

// Frees

// The new memory of which this is a view, or else the buffer itself.
static mica_value *allocation_of(mica_value *buffer) {
  mica_value *source = mica_value_view_source(buffer);
  return source && is_buffer(mica_value_type(source)) &&
                 mica_op_has_trait(mica_value_op(source), MICA_TRAIT_ALLOCATES) && !mica_value_view_source(source)
             ? source
             : buffer;
}

// Whether the op that makes a buffer does nothing else that matters, and would be dead if it were not freed.
static bool is_only_freed(const mica_value *buffer) {
  const mica_op *origin = mica_value_op(buffer);
  return mica_op_has_trait(origin, MICA_TRAIT_ALLOCATES) && mica_value_has_one_use(buffer) &&
         !mica_value_view_source(buffer) && mica_op_result_count(origin) == 1 && !may_change_memory(origin);
}

// Drops what is never freed, and names each buffer once, with the condition that any of its own holds.
static bool shorten_buffers(mica_op *op, mica_rewriter *rewriter) {
  size_t count, kept = 0;
  mica_value **buffers = mica_op_field_values(op, "buffers", &count),
             **conditions = mica_op_field_values(op, "conditions", NULL);
  mica_map *places = mica_map_create(mica_context_scratch(mica_op_context(op)));
  bool has_changed = false;
  for (size_t i = 0; i < count; i++) {
    if (mica_attr_is_int(mica_value_constant(conditions[i]), 0) || is_only_freed(buffers[i]))
      continue;
    mica_value *buffer = allocation_of(buffers[i]), **condition = mica_map_get(places, buffer);
    has_changed |= buffer != buffers[i];
    if (condition) {
      *condition =
          MICA_BUILD_OR_FOLD(mica_rewriter_builder(rewriter), "arith.ori", MICA_OPERANDS(*condition, conditions[i]));
      continue;
    }
    mica_map_set(places, buffer, &conditions[kept]);
    buffers[kept] = buffer;
    conditions[kept++] = conditions[i];
  }
  if (kept == count && !has_changed)
    return mica_rewriter_decline(rewriter, "each buffer is named once, and may have to be freed");
  mica_op_set_field(op, "buffers", buffers, kept);
  mica_op_set_field(op, "conditions", conditions, kept);
  return true;
}

static bool shorten_retained(mica_op *op, mica_rewriter *rewriter) {
  size_t count, kept = 0;
  mica_value **retained = mica_op_field_values(op, "retained", &count);
  mica_value **unique = MICA_SCRATCH(mica_op_context(op), mica_value *, count);
  mica_map *places = mica_map_create(mica_context_scratch(mica_op_context(op)));
  for (size_t i = 0; i < count; i++)
    if (!mica_map_get(places, retained[i])) {
      unique[kept] = retained[i];
      mica_map_set(places, retained[i], &unique[kept++]);
    }
  if (kept == count)
    return mica_rewriter_decline(rewriter, "no buffer is retained twice");
  const mica_op *shorter =
      MICA_BUILD(mica_rewriter_builder(rewriter), NULL, .like = op, MICA_FIELDS({"retained", unique, kept}));
  mica_value **ownerships = mica_op_results(op);
  for (size_t i = 0; i < count; i++)
    ownerships[i] = mica_op_result(shorter, (size_t)((mica_value **)mica_map_get(places, retained[i]) - unique));
  mica_op_replace(op, ownerships, count);
  return true;
}

static bool erase_empty_dealloc(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_field_count(op, "buffers"))
    return mica_rewriter_decline(rewriter, "it has buffers to free");
  mica_value **ownerships = mica_op_results(op);
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    ownerships[i] =
        mica_builder_constant(mica_rewriter_builder(rewriter), NULL, mica_attr_bool(mica_op_context(op), false), NULL);
  mica_op_replace(op, ownerships, mica_op_result_count(op));
  return true;
}

const mica_pattern_def bufferization_patterns[] = {
    {MICA_PATTERN("make-allocated-sizes-static", "bufferization.alloc_tensor"), .rewrite = make_sizes_static},
    {MICA_PATTERN("cast-original-buffer", "bufferization.to_buffer"), .rewrite = cast_original_buffer},
    {MICA_PATTERN("cast-buffer-instead", "bufferization.to_buffer"), .rewrite = cast_buffer_instead},
    {MICA_PATTERN("load-from-tensor", "bufferization.to_buffer"), .rewrite = load_from_tensor},
    {MICA_PATTERN("share-with-clone", "bufferization.clone"), .rewrite = share_with_clone},
    {MICA_PATTERN("shorten-freed-buffers", "bufferization.dealloc"), .rewrite = shorten_buffers},
    {MICA_PATTERN("shorten-retained-buffers", "bufferization.dealloc"), .rewrite = shorten_retained},
    {MICA_PATTERN("erase-empty-dealloc", "bufferization.dealloc"), .rewrite = erase_empty_dealloc},
    {0},
};
