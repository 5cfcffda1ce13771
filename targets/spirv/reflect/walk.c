// The walk over a type's members. One buffer holds the path: each level adds its step on the way down, and a
// parent's path is still there, as a prefix, when its children are done.
#include "model.h"

#include <inttypes.h>

typedef struct walker {
  mica_reflect_elements elements;
  mica_reflect_visit_fn visit;
  void *user_data;
  mica_buffer *path;
} walker;

// Puts `step` after the first `size` bytes of the path, and returns the new size.
static size_t extend_path(walker *walk, size_t size, mica_str step) {
  mica_buffer_truncate(walk->path, size);
  mica_buffer_append(walk->path, step);
  return size + step.size;
}

static bool walk_type(walker *walk, const mica_reflect_type *type, size_t path_size, uint64_t offset);

static bool walk_members(walker *walk, const mica_reflect_type *type, size_t path_size, uint64_t offset) {
  for (size_t i = 0; i < type->member_count; i++) {
    const reflect_member *member = &type->members[i];
    size_t size = extend_path(walk, path_size, path_size ? MICA_STR(".") : MICA_STR(""));
    size = extend_path(walk, size, member->name.size ? member->name : mica_str_from(reflect_spell("%zu", i).text));
    if (!walk_type(walk, member->type, size, offset == NONE || member->offset == NONE ? NONE : offset + member->offset))
      return false;
  }
  return true;
}

static bool walk_elements(walker *walk, const mica_reflect_type *type, size_t path_size, uint64_t offset) {
  const uint64_t length = type->properties[MICA_REFLECT_LENGTH], stride = type->properties[MICA_REFLECT_STRIDE];
  const uint64_t count = length == 0 || walk->elements == MICA_REFLECT_FIRST_ELEMENT ? 1 : length;
  for (uint64_t i = 0; i < count; i++) {
    const size_t size = extend_path(walk, path_size, mica_str_from(reflect_spell("[%" PRIu64 "]", i).text));
    if (!walk_type(walk, type->element, size, offset == NONE || stride == NONE ? NONE : offset + i * stride))
      return false;
  }
  return true;
}

static bool walk_type(walker *walk, const mica_reflect_type *type, size_t path_size, uint64_t offset) {
  if (!(type->kind == MICA_REFLECT_ARRAY ? walk_elements : walk_members)(walk, type, path_size, offset))
    return false;
  mica_buffer_truncate(walk->path, path_size);
  return walk->visit(mica_buffer_text(walk->path), offset, type, walk->user_data);
}

bool mica_reflect_type_walk(const mica_reflect_type *type, mica_reflect_elements elements, mica_reflect_visit_fn visit,
                            void *user_data) {
  if (!visit)
    return false;
  mica_arena *arena = mica_arena_create(NULL);
  walker walk = {elements, visit, user_data, mica_buffer_create(arena)};
  const bool finished = !type->fault.cause && type->cost <= REFLECT_MAX_COST && walk_type(&walk, type, 0, 0);
  mica_arena_destroy(arena);
  return finished;
}
