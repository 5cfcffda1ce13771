// Gives each tensor the type of its buffer. Types spread along the links from where buffers are made, and where several
// meet, the strides on which they differ become dynamic. An operand whose buffer cannot have the layout that its op
// asks for gets a copy, which has none.
#include "transforms/bufferize/body.h"

#include "ir/layout.h"

// Types

const mica_type *buffer_type_plain(const mica_type *shaped, const mica_attr *memory_space) {
  mica_capture *capture = mica_capture_begin(mica_type_context(shaped));
  const mica_type *plain =
      mica_type_memref(mica_type_element(shaped), mica_type_shape(shaped), mica_type_rank(shaped), NULL, memory_space);
  mica_capture_end(capture, false);
  return plain;
}

// The strides of a ranked memref and then its offset, in the scratch arena. NULL if it has none.
static int64_t *strides_of(const mica_type *type) {
  const size_t rank = mica_type_rank(type);
  int64_t *strides = MICA_SCRATCH(mica_type_context(type), int64_t, rank + 1);
  return mica_type_get_strides(type, strides, &strides[rank]) ? strides : NULL;
}

static const mica_type *with_strides(const mica_type *type, const int64_t *strides) {
  const size_t rank = mica_type_rank(type);
  return mica_type_memref(mica_type_element(type), mica_type_shape(type), rank,
                          mica_attr_strided(mica_type_context(type), strides[rank], strides, rank),
                          mica_type_memory_space(type));
}

static const mica_type *with_any_strides(const mica_type *plain) {
  if (!plain || mica_type_rank(plain) == MICA_UNRANKED)
    return plain;
  int64_t *strides = strides_of(plain);
  for (size_t i = 0; i <= mica_type_rank(plain); i++)
    strides[i] = MICA_DYNAMIC;
  return with_strides(plain, strides);
}

const mica_type *buffer_type_by_rule(const mica_type *shaped, mica_layout_rule rule) {
  const mica_type *plain = buffer_type_plain(shaped, NULL);
  return rule == MICA_LAYOUT_IDENTITY ? plain : with_any_strides(plain);
}

const mica_type *buffer_type_of_slice(const operand *taken, const mica_type *whole) {
  mica_slice slice = *taken->slice;
  slice.whole = &(mica_value){.type = whole}; // Only its type is asked for.
  return mica_slice_type(&slice);
}

// The most precise type to which both can be cast, or NULL.
static const mica_type *join(const mica_type *a, const mica_type *b) {
  if (!a || a == b || mica_type_refines(b, a))
    return a ? a : b;
  if (mica_type_memory_space(a) != mica_type_memory_space(b) || mica_type_rank(a) == MICA_UNRANKED)
    return NULL;
  int64_t *strides = strides_of(a);
  const int64_t *others = strides_of(b);
  if (!strides || !others)
    return NULL;
  for (size_t i = 0; i <= mica_type_rank(a); i++)
    strides[i] = strides[i] == others[i] ? strides[i] : MICA_DYNAMIC;
  return with_strides(a, strides);
}

// Views

static bool is_contiguous_group(const int64_t *shape, const int64_t *strides, mica_range group) {
  bool is_innermost = true;
  int64_t next = MICA_DYNAMIC;
  for (size_t i = group.start + group.count; i-- > group.start;) {
    if (shape[i] == 1)
      continue;
    if (!is_innermost && (next == MICA_DYNAMIC || strides[i] != next))
      return false;
    is_innermost = false;
    if (shape[i] == MICA_DYNAMIC || strides[i] == MICA_DYNAMIC || __builtin_mul_overflow(shape[i], strides[i], &next))
      next = MICA_DYNAMIC;
  }
  return true;
}

static bool surely_collapses(const mica_type *source, const mica_attr *groups) {
  const int64_t *strides = strides_of(source);
  const mica_range *ranges = mica_groups_read(groups);
  for (size_t i = 0; strides && mica_type_layout(source) && i < mica_attr_child_count(groups); i++)
    if (!is_contiguous_group(mica_type_shape(source), strides, ranges[i]))
      return false;
  return strides != NULL;
}

static const mica_type *regrouped_type(const mica_op *op, const mica_type *source, const mica_type *target) {
  const mica_regrouping_interface *pair = mica_op_interface(op, MICA_INTERFACE_REGROUPING);
  const mica_type *plain = buffer_type_plain(target, mica_type_memory_space(source));
  if (!mica_type_layout(source))
    return plain;
  if (!pair)
    return NULL;
  const mica_attr *groups = mica_op_attr(op, "reassociation");
  if (mica_op_is(op, pair->expand))
    return mica_groups_expand_type(groups, source, mica_type_shape(target), mica_type_rank(target));
  return surely_collapses(source, groups) ? mica_groups_collapse_type(groups, source) : NULL;
}

// A buffer without a rank may have any strides.
static const mica_type *cast_type(const mica_type *source, const mica_type *target) {
  if (mica_type_rank(source) == mica_type_rank(target) && mica_type_rank(target) != MICA_UNRANKED)
    return mica_type_with_shape(source, mica_type_shape(target), mica_type_rank(target));
  const bool has_strides = mica_type_rank(source) == MICA_UNRANKED || strides_of(source);
  return has_strides ? with_any_strides(buffer_type_plain(target, mica_type_memory_space(source))) : NULL;
}

// The type that a link gives its target, or NULL if the source's layout does not allow it.
static const mica_type *type_along(const link *way) {
  const operand *source = way->source;
  const mica_type *given = source->tensor->buffer_type, *target = way->target->type;
  if (source->is_copied && way->kind == LINK_SLICE)
    return buffer_type_plain(target, mica_type_memory_space(given));
  if (source->is_copied)
    given = buffer_type_plain(given, mica_type_memory_space(given));
  return way->kind == LINK_SLICE        ? buffer_type_of_slice(source, given)
         : way->kind == LINK_REGROUPING ? regrouped_type(source->site->op, given, target)
                                        : cast_type(given, target);
}

// Spreading

static void update(tensor *target, const mica_type *type, mica_list *pending) {
  if (!type || type == target->buffer_type)
    return;
  target->buffer_type = type;
  mica_list_push(pending, target);
}

// Types only grow vaguer where they meet, which every cycle does somewhere.
static void spread_along(const link *way, mica_list *pending) {
  tensor *target = way->target;
  const bool meets = target->sources->next_of_target || !way->source->site->table;
  const mica_type *old = meets ? target->buffer_type : NULL, *given = type_along(way);
  if (!given || !join(old, given)) {
    way->source->is_copied = true;
    given = old ? buffer_type_plain(old, mica_type_memory_space(old)) : type_along(way);
  }
  update(target, join(old, given), pending);
}

static bool takes_types(const link *way) {
  return way->kind != LINK_MAYBE && !way->target->has_fixed_type;
}

// Without a rank the type does not say. Such a buffer has none if its sources were asked for that, or if the rule for
// where it comes from promises it.
static bool may_have_gaps(const body *self, const tensor *each) {
  if (mica_type_rank(each->type) != MICA_UNRANKED || each->sources)
    return mica_type_layout(each->buffer_type) != NULL;
  const mica_op *maker = mica_value_op(each->value);
  if (!each->is_converted)
    return self->shared->options.unknown_layout != MICA_LAYOUT_IDENTITY;
  return (maker && !mica_op_has_trait(maker, MICA_TRAIT_CALL)) ||
         self->shared->options.function_layout != MICA_LAYOUT_IDENTITY;
}

static void spread_from(const body *self, const tensor *source, mica_list *pending) {
  for (operand *use = source->uses; use; use = use->next_use) {
    use->is_copied |= use->use & MICA_TENSOR_CONTIGUOUS && may_have_gaps(self, source);
    for (const link *way = use->targets; way; way = way->next_of_source)
      if (takes_types(way))
        spread_along(way, pending);
  }
  // The targets of one operand have one type.
  for (const link *way = source->sources; way && !source->has_fixed_type; way = way->next_of_target)
    for (const link *other = way->source->targets; other; other = other->next_of_source)
      if (other != way && takes_types(other))
        update(other->target, join(other->target->buffer_type, source->buffer_type), pending);
}

static void spread(const body *self, mica_list *pending) {
  for (const tensor *next; (next = mica_list_pop(pending));)
    spread_from(self, next, pending);
}

static bool crosses_boundary(const operand *use) {
  return use->wanted || (use->targets && use->targets->target->has_fixed_type);
}

// A buffer without a rank hides its layout, so what is asked of it is asked of its sources.
static void ask_sources_for_no_gaps(const body *self, mica_list *pending) {
  const bool asks_of_arguments = self->shared->options.function_layout == MICA_LAYOUT_IDENTITY;
  EACH_IN (site, at, self->sites)
    EACH_OPERAND (each, at)
      if (mica_type_rank(each->tensor->type) == MICA_UNRANKED &&
          (each->use & MICA_TENSOR_CONTIGUOUS || (asks_of_arguments && crosses_boundary(each)))) {
        each->use |= MICA_TENSOR_CONTIGUOUS;
        mica_list_push(pending, each->tensor);
      }
  for (const tensor *next; (next = mica_list_pop(pending));)
    for (const link *way = next->sources; way && mica_type_rank(next->type) == MICA_UNRANKED; way = way->next_of_target)
      if (way->kind == LINK_SAME && !(way->source->use & MICA_TENSOR_CONTIGUOUS)) {
        way->source->use |= MICA_TENSOR_CONTIGUOUS;
        mica_list_push(pending, way->source->tensor);
      }
}

static void check_wanted(operand *use) {
  const link *way = use->targets;
  if (!use->wanted && way && way->kind == LINK_SAME && way->target->type == use->tensor->type)
    use->wanted = way->target->buffer_type;
  const mica_type *given = use->tensor->buffer_type;
  use->is_copied |= use->wanted && given != use->wanted && !mica_type_refines(given, use->wanted);
}

static bool is_result(const tensor *each) {
  return each->value && mica_value_op(each->value);
}

// What is left without a type at first is in blocks that control never reaches.
bool body_infer_layouts(body *self) {
  mica_list *pending = mica_list_create(self->arena);
  ask_sources_for_no_gaps(self, pending);
  EACH_IN (tensor, each, self->tensors) {
    if (each->value && !each->is_converted)
      each->buffer_type = buffer_type_by_rule(each->type, self->shared->options.unknown_layout);
    if (each->buffer_type)
      mica_list_push(pending, each);
  }
  spread(self, pending);
  EACH_IN (tensor, each, self->tensors)
    if (each->type && !each->buffer_type && !is_result(each)) {
      update(each, buffer_type_plain(each->type, NULL), pending);
      spread(self, pending);
    }
  EACH_IN (tensor, each, self->tensors)
    if (each->value && !each->buffer_type && (each->is_converted || tensor_has_converted_use(each)))
      return MICA_ERROR_AT(self->shared->context, mica_value_loc(each->value), "no buffer can be found for {}",
                           (const mica_value *)each->value);
  EACH_IN (site, at, self->sites)
    EACH_OPERAND (each, at)
      check_wanted(each);
  return true;
}
