// Locations. A file position that fits is packed into its `mica_loc`; any other location is an attribute underneath.
#ifndef MICA_LOCATION_H
#define MICA_LOCATION_H

#include <mica/attribute.h>

typedef enum mica_loc_kind {
  MICA_LOC_KIND_UNKNOWN,
  MICA_LOC_KIND_FILE,
  MICA_LOC_KIND_NAME,      // One part: what it names, which may be unknown.
  MICA_LOC_KIND_CALL_SITE, // Two parts: the callee and the caller.
  MICA_LOC_KIND_FUSED,     // Any number of parts.
} mica_loc_kind;

// A stretch of a file, counting lines and bytes from one. A single position ends where it starts. This layout is fixed.
typedef struct mica_span {
  const mica_attr *file; // A string.
  uint32_t line, column, end_line, end_column;
} mica_span;

// A location that would nest too deeply is reported, and comes back unknown.
MICA_API mica_loc mica_loc_file(const mica_attr *file, uint32_t line, uint32_t column);
MICA_API mica_loc mica_loc_span(const mica_span *span);
MICA_API mica_loc mica_loc_name(const mica_attr *name, mica_loc named);
MICA_API mica_loc mica_loc_call_site(mica_context *context, mica_loc callee, mica_loc caller);
// Flattens the parts and drops repeated and unknown ones, as MLIR does. `metadata` may be NULL.
MICA_API mica_loc mica_loc_fused(mica_context *context, const mica_loc *parts, size_t count, const mica_attr *metadata);

MICA_API mica_loc_kind mica_loc_kind_of(mica_loc loc);
MICA_API size_t mica_loc_part_count(mica_loc loc);
MICA_API mica_loc mica_loc_part(mica_loc loc, size_t index);
// The string of a name location or the metadata of a fused one, or NULL.
MICA_API const mica_attr *mica_loc_label(mica_loc loc);
// Finds the first file location in `loc`, itself included.
MICA_API bool mica_loc_find_span(mica_context *context, mica_loc loc, mica_span *span);

// The attribute `loc(...)`.
MICA_API const mica_attr *mica_loc_as_attr(mica_context *context, mica_loc loc);
// Unknown if the attribute is no location.
MICA_API mica_loc mica_attr_as_loc(const mica_attr *attr);

#endif
