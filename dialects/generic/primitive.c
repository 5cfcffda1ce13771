// Which types are plain data. Types share their parts, so each context remembers those that it has found to be.
#include "parts.h"

#include <pthread.h>

typedef struct known_primitives {
  mica_interface interface;
  pthread_mutex_t lock;
  mica_arena *arena;
  mica_map *types;
} known_primitives;

static void *create_known(mica_context *context, void *user_data) {
  (void)user_data;
  mica_arena *arena = mica_arena_create(context);
  known_primitives *known = MICA_NEW(arena, known_primitives, 1);
  known->interface = mica_interface_get(context, "primitive");
  known->arena = arena;
  known->types = mica_map_create(arena);
  pthread_mutex_init(&known->lock, NULL);
  return known;
}

static void release_known(void *state) {
  known_primitives *known = state;
  pthread_mutex_destroy(&known->lock);
  mica_arena_destroy(known->arena);
}

static bool is_known(known_primitives *known, const mica_type *type) {
  pthread_mutex_lock(&known->lock);
  const bool found = mica_map_get(known->types, type) != NULL;
  pthread_mutex_unlock(&known->lock);
  return found;
}

static bool remember(known_primitives *known, const mica_type *type) {
  pthread_mutex_lock(&known->lock);
  mica_map_set(known->types, type, type);
  pthread_mutex_unlock(&known->lock);
  return true;
}

static bool has_primitive_parts(const mica_attr *attr) {
  for (size_t i = 0; i < mica_attr_child_count(attr); i++) {
    const mica_attr *child = mica_attr_child(attr, i);
    if (mica_attr_as_type(child) ? !mica_type_is_primitive(mica_attr_as_type(child))
                                 : mica_attr_kind_of(child) == MICA_ATTR_ARRAY && !has_primitive_parts(child))
      return false;
  }
  return true;
}

static bool decide(const known_primitives *known, const mica_type *type) {
  const mica_attr *attr = mica_type_as_attr(type);
  if (mica_type_kind_of(type) != MICA_TYPE_DIALECT)
    return has_primitive_parts(attr);
  const mica_primitive_interface *primitive = mica_attr_interface(attr, known->interface);
  return primitive && (primitive->is_primitive ? primitive->is_primitive(type) : has_primitive_parts(attr));
}

bool mica_type_is_primitive(const mica_type *type) {
  static const mica_attachment_def attachment = {MICA_ATTACHMENT, .create = create_known, .release = release_known};
  const mica_type_kind kind = mica_type_kind_of(type);
  if (kind != MICA_TYPE_COMPLEX && kind != MICA_TYPE_VECTOR && kind != MICA_TYPE_TUPLE && kind != MICA_TYPE_DIALECT)
    return kind == MICA_TYPE_INTEGER || kind == MICA_TYPE_INDEX || kind == MICA_TYPE_FLOAT;
  known_primitives *known = mica_context_attachment(mica_type_context(type), &attachment);
  return is_known(known, type) || (decide(known, type) && remember(known, type));
}
