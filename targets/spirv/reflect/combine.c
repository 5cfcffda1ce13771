// HLSL has no combined image samplers, so its compilers bind an image and a sampler to one slot. This turns
// each such image into the combined descriptor that Vulkan wants there, and drops the sampler.
#include "reader.h"

#include <stdlib.h>

static uint64_t slot_of(const mica_reflect_variable *variable) {
  return variable->facts.set << 32 | variable->facts.binding;
}

static int compare_slots(const void *left, const void *right) {
  const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

// The slots that hold one type of descriptor, in order.
typedef struct slot_set {
  uint64_t *slots;
  size_t count;
} slot_set;

static slot_set slots_with(mica_arena *arena, const mica_reflect_entry *entry, mica_descriptor_type type) {
  slot_set set = {.slots = MICA_NEW(arena, uint64_t, entry->variable_count)};
  for (size_t i = 0; i < entry->variable_count; i++)
    if (entry->variables[i]->facts.descriptor_type == type)
      set.slots[set.count++] = slot_of(entry->variables[i]);
  qsort(set.slots, set.count, sizeof(uint64_t), compare_slots);
  return set;
}

static bool shares_slot(const mica_reflect_variable *variable, mica_descriptor_type type, const slot_set *set) {
  const uint64_t slot = slot_of(variable);
  return variable->facts.descriptor_type == type && bsearch(&slot, set->slots, set->count, sizeof slot, compare_slots);
}

static const mica_reflect_variable *with_sampler(reflect_reader *reader, const mica_reflect_variable *image) {
  mica_reflect_type type = reflect_blank_type(MICA_REFLECT_COMBINED_IMAGE_SAMPLER);
  type.element = image->type;
  mica_reflect_variable *combined = MICA_NEW(reader->result->arena, mica_reflect_variable, 1);
  *combined = *image;
  combined->type = reflect_finish_type(reader, &type);
  combined->facts.descriptor_type = MICA_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
  return combined;
}

void reflect_combine_samplers(reflect_reader *reader, mica_reflect_entry *entry) {
  mica_arena *arena = mica_arena_create(NULL);
  const slot_set images = slots_with(arena, entry, MICA_DESCRIPTOR_SAMPLED_IMAGE);
  const slot_set samplers = slots_with(arena, entry, MICA_DESCRIPTOR_SAMPLER);
  size_t kept = 0;
  for (size_t i = 0; i < entry->variable_count; i++) {
    const mica_reflect_variable *variable = entry->variables[i];
    if (shares_slot(variable, MICA_DESCRIPTOR_SAMPLED_IMAGE, &samplers))
      entry->variables[kept++] = with_sampler(reader, variable);
    else if (!shares_slot(variable, MICA_DESCRIPTOR_SAMPLER, &images))
      entry->variables[kept++] = variable;
  }
  entry->variable_count = kept;
  mica_arena_destroy(arena);
}
