// Resources: blobs that attributes refer to by name. The bytes are in the constant pool, unless they are borrowed.
#include "attr/borrow.h"
#include "attr/store.h"

#include <mica/elements.h>

typedef struct blob {
  mica_str data;
  uint32_t alignment;
} blob;

const mica_attr *mica_attr_dense_resource(const mica_type *type, mica_str name) {
  if (!type)
    return NULL;
  mica_context *context = type_context(type);
  if (!type_is_shaped(type))
    return REFUSE(context, "a dense resource needs a vector, tensor or memref type, not {}", type);
  const mica_attr *children[] = {as_attr(type), mica_attr_string(context, name)};
  return children[1] ? attr_make(context, MICA_ATTR_DENSE_RESOURCE, children, 2, NULL, 0) : NULL;
}

mica_str mica_resource_name(const mica_attr *dense_resource) {
  return attr_is(dense_resource, MICA_ATTR_DENSE_RESOURCE) ? attr_str(dense_resource->children[1]) : MICA_STR("");
}

bool resource_borrow(mica_context *context, mica_str name, mica_str data, uint32_t alignment) {
  const mica_attr *key = mica_attr_string(context, name);
  if (!key)
    return false;
  attr_store *store = context->attrs;
  pthread_mutex_lock(&store->lock);
  if (!store->resources)
    store->resources = mica_map_create(&store->arena);
  blob *entry = arena_take(&store->arena, sizeof *entry);
  *entry = (blob){data, alignment};
  mica_map_set(store->resources, key, entry);
  pthread_mutex_unlock(&store->lock);
  return true;
}

bool mica_resource_set(mica_context *context, mica_str name, mica_str data, uint32_t alignment) {
  if (alignment & (alignment - 1))
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "the alignment of resource '{}' is {}, which is no power of two",
                         name, alignment);
  const mica_constant_id id = mica_pool_insert(context, data);
  return id != MICA_CONSTANT_NONE && resource_borrow(context, name, mica_pool_bytes(context, id), alignment);
}

mica_str mica_resource_get(mica_context *context, mica_str name, uint32_t *alignment) {
  const mica_attr *key = mica_attr_string(context, name);
  attr_store *store = context->attrs;
  pthread_mutex_lock(&store->lock);
  const blob *entry = store->resources ? mica_map_get(store->resources, key) : NULL;
  pthread_mutex_unlock(&store->lock);
  if (alignment)
    *alignment = entry ? entry->alignment : 0;
  return entry ? entry->data : (mica_str){0};
}
