// External resources: a tree of two levels, kept only so that tools can read it and the printer can write it back.
#include "attr/external.h"

#include "attr/store.h"

#include <mica/elements.h>

static external_resource *find(const external_resource *parent, const mica_attr *name) {
  return parent && parent->by_name ? mica_map_get(parent->by_name, name) : NULL;
}

static external_resource *find_or_add(mica_arena *arena, external_resource *parent, const mica_attr *name) {
  external_resource *child = find(parent, name);
  if (child)
    return child;
  child = MICA_NEW(arena, external_resource, 1);
  child->name = name;
  if (!parent->by_name)
    parent->by_name = mica_map_create(arena);
  mica_map_set(parent->by_name, name, child);
  *(parent->last ? &parent->last->next : &parent->first) = child;
  return parent->last = child;
}

bool mica_external_resource_set(mica_context *context, mica_str owner, mica_str name, const mica_attr *value) {
  if (value && value->kind != MICA_ATTR_STRING && !mica_type_is_int(mica_attr_type(value), 1))
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "an external resource is a string or a boolean, not {}", value);
  const mica_attr *owner_key = mica_attr_string(context, owner), *key = mica_attr_string(context, name);
  if (!owner_key || !key)
    return false;
  attr_store *store = context->attrs;
  pthread_mutex_lock(&store->lock);
  if (!store->externals)
    store->externals = MICA_NEW(&store->arena, external_resource, 1);
  find_or_add(&store->arena, find_or_add(&store->arena, store->externals, owner_key), key)->value = value;
  pthread_mutex_unlock(&store->lock);
  return true;
}

const mica_attr *mica_external_resource_get(mica_context *context, mica_str owner, mica_str name) {
  const mica_attr *owner_key = mica_attr_string(context, owner), *key = mica_attr_string(context, name);
  attr_store *store = context->attrs;
  pthread_mutex_lock(&store->lock);
  const external_resource *found = find(find(store->externals, owner_key), key);
  const mica_attr *value = found ? found->value : NULL;
  pthread_mutex_unlock(&store->lock);
  return value;
}

const external_resource *external_resource_owners(const mica_context *context) {
  return context->attrs->externals ? context->attrs->externals->first : NULL;
}
