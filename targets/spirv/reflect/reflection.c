// The life of a reflection. It is immutable, so a copy of a variable shares its types and only keeps it
// alive.
#include "reader.h"

#include <mimalloc.h>

mica_reflection *mica_reflection_create(const void *binary, size_t size, const mica_reflect_options *options,
                                        mica_reflect_error *error) {
  mica_arena *lasting = mica_arena_create(NULL), *scratch = mica_arena_create(NULL);
  reflect_reader reader = {.result = MICA_NEW(lasting, mica_reflection, 1),
                           .scratch = scratch,
                           .records = mica_vector_create(scratch),
                           .taken_names = mica_string_map_create(scratch)};
  reader.result->arena = lasting;
  const mica_reflect_type opaque = reflect_blank_type(MICA_REFLECT_OPAQUE);
  reader.opaque = reflect_finish_type(&reader, &opaque);
  atomic_init(&reader.result->owners, 1);
  mica_table_read(&reader.options, sizeof reader.options, options);

  reflect_read_binary(&reader, binary, size);
  if (!reader.failed)
    reflect_build_entries(&reader);
  if (!reader.failed)
    reflect_check_specializations(&reader);
  mica_arena_destroy(scratch);
  if (!reader.failed)
    return reader.result;

  if (error)
    *error = reader.error;
  mica_reflection_destroy(reader.result);
  return NULL;
}

void mica_reflection_destroy(mica_reflection *reflection) {
  if (reflection && atomic_fetch_sub(&reflection->owners, 1) == 1)
    mica_arena_destroy(reflection->arena);
}

mica_reflect_variable *mica_reflect_variable_copy(const mica_reflect_variable *variable) {
  mica_reflect_variable *copy = mi_malloc(sizeof *copy);
  *copy = *variable;
  atomic_fetch_add(&copy->owner->owners, 1);
  return copy;
}

void mica_reflect_variable_destroy(mica_reflect_variable *copy) {
  if (copy)
    mica_reflection_destroy(copy->owner);
  mi_free(copy);
}
