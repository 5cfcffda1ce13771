// What each type becomes. Answers are kept, since every operand and result of every op is asked about.
#include "run.h"

static const mica_type *convert(lowering_run *run, const mica_type *type);

// A list of converted members, or NULL if one has no form.
static const mica_type **convert_all(lowering_run *run, const mica_type *const *types, size_t count) {
  const mica_type **converted = MICA_SCRATCH(run->context, const mica_type *, count + 1);
  for (size_t i = 0; i < count; i++)
    if (!(converted[i] = convert(run, types[i])))
      return NULL;
  return converted;
}

static const mica_type *convert_vector(lowering_run *run, const mica_type *type) {
  const size_t rank = mica_type_rank(type), outer = rank ? rank - 1 : 0;
  const int64_t *shape = mica_type_shape(type), length = rank ? shape[outer] : 1;
  const mica_type *element = convert(run, mica_type_element(type));
  const bool is_scalable = rank && mica_type_is_scalable(type, outer);
  if (!llvm_is_integer(element) && !llvm_is_float(element) && !llvm_is_pointer(element))
    return NULL;
  const mica_type *converted = mica_type_vector(element, &length, 1, &is_scalable);
  for (size_t i = outer; i-- > 0;)
    converted = mica_type_is_scalable(type, i) ? NULL : mica_llvm_type_array(converted, (uint64_t)shape[i]);
  return converted;
}

// Memrefs

static const mica_type *pointer_into(const mica_type *memref) {
  const mica_attr *space = mica_type_memory_space(memref);
  space = mica_attr_is(space, "llvm.address_space") ? mica_attr_child(space, 0) : space;
  const int64_t number = mica_attr_int_value(space);
  return !space || (mica_attr_kind_of(space) == MICA_ATTR_INTEGER && number >= 0 && number < 1 << 24)
             ? mica_llvm_type_pointer(mica_type_context(memref), (uint32_t)number)
             : NULL;
}

// The plain convention passes around even a memref whose elements cannot be read.
static const mica_type *descriptor_type(lowering_run *run, const mica_type *memref) {
  const size_t rank = mica_type_rank(memref);
  const mica_type *pointer = pointer_into(memref);
  int64_t offset;
  if (!pointer || !(run->job->is_plain || convert(run, mica_type_element(memref))))
    return NULL;
  if (rank == MICA_UNRANKED)
    return mica_llvm_type_struct(run->context,
                                 (const mica_type *[]){run->index, mica_llvm_type_pointer(run->context, 0)}, 2, false);
  if (!mica_type_get_strides(memref, MICA_SCRATCH(run->context, int64_t, rank), &offset))
    return NULL;
  const mica_type *list = mica_llvm_type_array(run->index, rank),
                  *members[] = {pointer, pointer, run->index, list, list};
  return mica_llvm_type_struct(run->context, members, rank ? 5 : 3, false);
}

// A pointer, with each size that the type leaves open.
static const mica_type *plain_type(const lowering_run *run, const mica_type *memref) {
  const mica_type **members = MICA_SCRATCH(run->context, const mica_type *, mica_type_rank(memref) + 1);
  size_t count = 0;
  members[count++] = mica_llvm_type_pointer(run->context, 0);
  for (size_t i = 0; i < mica_type_rank(memref); i++)
    if (mica_type_shape(memref)[i] == MICA_DYNAMIC)
      members[count++] = run->index;
  return count == 1 ? members[0] : mica_llvm_type_struct(run->context, members, count, false);
}

static const mica_type *convert_memref(lowering_run *run, const mica_type *type) {
  const bool is_plain = run->job->is_plain && mica_type_rank(type) != MICA_UNRANKED && !mica_type_layout(type) &&
                        !mica_type_memory_space(type);
  return is_plain ? plain_type(run, type) : descriptor_type(run, type);
}

// Types of dialects

// An identified struct has one body for good, so it must be right as it is.
static const mica_type *convert_aggregate(lowering_run *run, const mica_type *type) {
  const uint64_t count = mica_llvm_member_count(type);
  if (mica_type_is(type, "llvm.array"))
    return mica_llvm_type_array(convert(run, mica_llvm_member(type, 0)), count);
  if (mica_llvm_struct_name(type))
    return NULL;
  const mica_type **members = MICA_SCRATCH(run->context, const mica_type *, count);
  for (size_t i = 0; i < count; i++)
    members[i] = mica_llvm_member(type, i);
  members = convert_all(run, members, count);
  return members ? mica_llvm_type_struct(run->context, members, count, mica_llvm_struct_is_packed(type)) : NULL;
}

static const mica_type *convert_foreign(lowering_run *run, const mica_type *type) {
  for (size_t i = 0; i < run->job->lowerings->count; i++) {
    const mica_llvm_lowering *lowering = &run->job->lowerings->items[i];
    const mica_type *answer = lowering->convert_type ? lowering->convert_type(type, lowering->user_data) : NULL;
    if (answer)
      return convert(run, answer);
  }
  return NULL;
}

static const mica_type *convert_anew(lowering_run *run, const mica_type *type) {
  switch (mica_type_kind_of(type)) {
  case MICA_TYPE_INDEX:
    return run->index;
  case MICA_TYPE_INTEGER:
    return mica_type_width(type) ? mica_type_int(run->context, mica_type_width(type)) : NULL;
  case MICA_TYPE_FLOAT:
    return llvm_is_float(type)          ? type
           : mica_type_width(type) <= 8 ? mica_type_int(run->context, mica_type_width(type))
                                        : NULL;
  case MICA_TYPE_COMPLEX: {
    const mica_type *part = convert(run, mica_type_element(type));
    return part ? mica_llvm_type_struct(run->context, (const mica_type *[]){part, part}, 2, false) : NULL;
  }
  case MICA_TYPE_FUNCTION:
    return mica_llvm_type_pointer(run->context, 0);
  case MICA_TYPE_VECTOR:
    return convert_vector(run, type);
  case MICA_TYPE_MEMREF:
    return convert_memref(run, type);
  default:
    return mica_llvm_type_is_compatible(type) ? type
           : llvm_is_aggregate(type)          ? convert_aggregate(run, type)
                                              : convert_foreign(run, type);
  }
}

// The limit stops a plugin's type that is said to become itself.
static const mica_type *convert_and_keep(lowering_run *run, const mica_type *type) {
  if (run->depth == MICA_NESTING_LIMIT)
    return NULL;
  run->depth++;
  const mica_type *converted = convert_anew(run, type);
  run->depth--;
  mica_map_set(run->types, type, converted);
  return converted;
}

static const mica_type *convert(lowering_run *run, const mica_type *type) {
  const mica_type *converted = type ? mica_map_get(run->types, type) : NULL;
  return converted || !type ? converted : convert_and_keep(run, type);
}

void llvm_lowering_focus(const mica_op *op, void *user_data) {
  lowering_run *run = user_data;
  const uint32_t width = run->job->stated_width ? run->job->stated_width : mica_op_index_width(op);
  if (width == run->index_width)
    return;
  run->index_width = width;
  run->index = mica_type_int(run->context, width);
  mica_map_clear(run->types);
}

bool llvm_lowering_keeps(lowering_run *run, const mica_type *type) {
  return convert(run, type) == type;
}

// A type with no form stays whole, or a tensor would have its elements converted.
const mica_type *llvm_lowering_type_rule(const mica_type *type, const mica_conversion *conversion, void *run) {
  (void)conversion;
  const mica_type *converted = convert(run, type);
  return converted ? converted : type;
}

static const mica_type *or_decline(const mica_llvm_site *site, const mica_type *type, const mica_type *converted) {
  if (converted || !type)
    return converted;
  mica_buffer *reason = mica_buffer_create(run_of(site)->arena);
  mica_buffer_append(reason, MICA_STR("LLVM has no type for '"));
  mica_type_print(type, mica_write_buffer, reason);
  mica_buffer_append(reason, MICA_STR("'"));
  mica_rewriter_decline(site->rewriter, mica_buffer_text(reason).data);
  return NULL;
}

const mica_type *mica_llvm_convert_type(const mica_llvm_site *site, const mica_type *type) {
  return or_decline(site, type, convert(run_of(site), type));
}

const mica_type *mica_llvm_descriptor_type(const mica_llvm_site *site, const mica_type *type) {
  return or_decline(site, type,
                    mica_type_kind_of(type) == MICA_TYPE_MEMREF ? descriptor_type(run_of(site), type) : NULL);
}
