// The `affine` dialect: loops, conditions and accesses whose indices are affine maps of counters and symbols. The
// algebra of those maps is in mica/affine.h.
#ifndef MICA_AFFINE_OPS_H
#define MICA_AFFINE_OPS_H

#include <mica/dialect.h>
#include <mica/indices.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_affine_dialect(void);

// Whether a value is known to stay the same throughout its function, so that it may be a symbol of any affine op.
MICA_API bool mica_affine_is_valid_symbol(const mica_value *value);

// Each computes a map of `inputs`, which has an entry for each of its dimensions and then its symbols. Constants and
// the maps of `affine.apply` ops are composed in, and an op is built only if the result is no constant or existing
// value. They return `{NULL, MICA_DYNAMIC}` after a diagnostic, and quietly if given that or a NULL map.

// The one result of a map, as `affine.apply`.
MICA_API mica_index mica_affine_build_apply(mica_builder *builder, const mica_attr *map, const mica_index *inputs);
// The least or the greatest of one or more results, as `affine.min` or `affine.max`.
MICA_API mica_index mica_affine_build_min(mica_builder *builder, const mica_attr *map, const mica_index *inputs);
MICA_API mica_index mica_affine_build_max(mica_builder *builder, const mica_attr *map, const mica_index *inputs);

#endif
