// The sizes and alignments of types, by LLVM's rules.
#include "parts.h"

// Sizes stay below this, so that sums of two and counts of bits do not overflow.
static const uint64_t SIZE_LIMIT = (uint64_t)1 << 60;

typedef struct measurer {
  const mica_op *at;
  mica_arena *arena;
  mica_map *aggregates; // To their layouts, whose alignment is zero until they are done. It is made on first need.
} measurer;

typedef struct measurement {
  measurer *by;
  const mica_type *type;
  mica_llvm_layout *layout;
} measurement;

static bool measure(measurer *by, const mica_type *type, mica_llvm_layout *layout);

static uint64_t round_up(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

// The places of numbers in the entries of a data layout. All count bits.
enum { ALIGNMENT = 0, POINTER_SIZE = 0, POINTER_ALIGNMENT = 1 };

// Zero if the layout does not say.
static uint64_t stated_bits(const measurer *by, const mica_type *type, uint64_t place) {
  const mica_attr *entry = by->at ? mica_op_data_layout_entry(by->at, mica_type_as_attr(type)) : NULL;
  const int64_t bits = place < mica_elements_count(entry) ? mica_elements_int(entry, place) : 0;
  return bits > 0 && bits <= UINT32_MAX ? (uint64_t)bits : 0;
}

// An address space that has no entry is like the first.
static uint64_t pointer_bits(const measurer *by, const mica_type *pointer, uint64_t place) {
  const uint64_t own = stated_bits(by, pointer, place);
  return own || !mica_llvm_address_space(pointer)
             ? own
             : stated_bits(by, mica_llvm_type_pointer(mica_type_context(pointer), 0), place);
}

static uint64_t scalar_bits(const measurer *by, const mica_type *type) {
  if (!llvm_is_pointer(type))
    return mica_type_is(type, "llvm.ppc_fp128") ? 128 : mica_type_width(type);
  const uint64_t bits = pointer_bits(by, type, POINTER_SIZE);
  return bits ? bits : 64;
}

// An integer that has no entry is aligned as the next wider one that has, or else as the widest.
static uint64_t stated_alignment(const measurer *by, const mica_type *type) {
  if (llvm_is_pointer(type))
    return pointer_bits(by, type, POINTER_ALIGNMENT) / 8;
  uint64_t bits = stated_bits(by, type, ALIGNMENT);
  if (bits || !by->at || !llvm_is_integer(type))
    return bits / 8;
  for (uint32_t width = 8; width <= 128; width *= 2) {
    const uint64_t stated = stated_bits(by, mica_type_int(mica_type_context(type), width), ALIGNMENT);
    bits = stated || width <= 64 ? stated : bits;
    if (width >= mica_type_width(type))
      break;
  }
  return bits / 8;
}

static bool measure_primitive(const measurer *by, const mica_type *type, mica_llvm_layout *layout) {
  const bool is_vector = llvm_is_vector(type);
  uint64_t bits = scalar_bits(by, is_vector ? mica_type_element(type) : type);
  if (is_vector && (mica_type_is_scalable(type, 0) || __builtin_mul_overflow(bits, mica_type_shape(type)[0], &bits)))
    return false;
  if (!bits || bits >= SIZE_LIMIT)
    return false;
  const uint64_t stated = is_vector ? 0 : stated_alignment(by, type);
  *layout = (mica_llvm_layout){.size = (bits + 7) / 8, .alignment = stated ? stated : 1};
  while (!stated && layout->alignment < layout->size && (is_vector || layout->alignment < 16))
    layout->alignment *= 2;
  return true;
}

// Lays out the members of a struct up to the start of the one at `end`, or all if that is their count.
static bool measure_members(measurer *by, const mica_type *type, uint64_t end, mica_llvm_layout *layout) {
  const bool is_packed = mica_llvm_struct_is_packed(type);
  *layout = (mica_llvm_layout){.alignment = 1};
  for (uint64_t i = 0, count = mica_llvm_member_count(type); i < count && i <= end; i++) {
    mica_llvm_layout member;
    if (!measure(by, mica_llvm_member(type, i), &member) || layout->size >= SIZE_LIMIT)
      return false;
    const uint64_t alignment = is_packed ? 1 : member.alignment;
    layout->size = round_up(layout->size, alignment) + (i < end ? member.stride : 0);
    layout->alignment = alignment > layout->alignment ? alignment : layout->alignment;
  }
  return !mica_llvm_struct_is_opaque(type);
}

static bool measure_aggregate(void *data) {
  const measurement *job = data;
  const uint64_t count = mica_llvm_member_count(job->type);
  mica_llvm_layout *layout = job->layout;
  if (mica_type_is(job->type, "llvm.array"))
    return measure(job->by, mica_llvm_member(job->type, 0), layout) &&
           !__builtin_mul_overflow(layout->stride, count, &layout->size);
  if (!measure_members(job->by, job->type, count, layout))
    return false;
  layout->size = round_up(layout->size, layout->alignment);
  const mica_type *any_struct = mica_llvm_type_struct(mica_type_context(job->type), NULL, 0, false);
  const uint64_t least = mica_llvm_struct_is_packed(job->type) ? 0 : stated_bits(job->by, any_struct, ALIGNMENT) / 8;
  layout->alignment = least > layout->alignment ? least : layout->alignment;
  return true;
}

static bool measure(measurer *by, const mica_type *type, mica_llvm_layout *layout) {
  mica_llvm_layout *known = NULL;
  if (llvm_is_aggregate(type)) {
    by->aggregates = by->aggregates ? by->aggregates : mica_map_create(by->arena);
    if ((known = mica_map_get(by->aggregates, type)))
      return (*layout = *known).alignment != 0;
    mica_map_set(by->aggregates, type, known = MICA_NEW(by->arena, mica_llvm_layout, 1));
  }
  if (known ? !mica_descend(measure_aggregate, &(measurement){by, type, layout}) : !measure_primitive(by, type, layout))
    return false;
  layout->stride = round_up(layout->size, layout->alignment);
  if (known)
    *known = *layout;
  return layout->size < SIZE_LIMIT;
}

bool mica_llvm_type_layout(const mica_op *at, const mica_type *type, mica_llvm_layout *layout) {
  if (!type)
    return false;
  measurer by = {.at = at, .arena = mica_context_scratch(mica_type_context(type))};
  const mica_mark mark = mica_arena_mark(by.arena);
  const bool is_sized = measure(&by, type, layout);
  mica_arena_rewind(by.arena, mark);
  return is_sized;
}

bool mica_llvm_member_offset(const mica_op *at, const mica_type *aggregate, uint64_t index, uint64_t *offset) {
  mica_llvm_layout layout = {0};
  if (!mica_llvm_member(aggregate, index))
    return false;
  if (mica_type_is(aggregate, "llvm.array"))
    return mica_llvm_type_layout(at, mica_llvm_member(aggregate, 0), &layout) &&
           !__builtin_mul_overflow(layout.stride, index, offset) && *offset < SIZE_LIMIT;
  measurer by = {.at = at, .arena = mica_context_scratch(mica_type_context(aggregate))};
  const mica_mark mark = mica_arena_mark(by.arena);
  const bool is_sized = measure_members(&by, aggregate, index, &layout);
  mica_arena_rewind(by.arena, mark);
  *offset = layout.size;
  return is_sized;
}
