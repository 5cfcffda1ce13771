// External resources, in the order in which they were first set.
#ifndef MICA_ATTR_EXTERNAL_H
#define MICA_ATTR_EXTERNAL_H

#include <mica/memory.h>

// An owner, which has resources inside, or a resource, which has a value unless it was removed.
typedef struct external_resource {
  const mica_attr *name, *value;
  struct external_resource *next, *first, *last;
  mica_map *by_name;
} external_resource;

// The first owner, or NULL.
const external_resource *external_resource_owners(const mica_context *context);

#endif
