// The names by which `irdl.base` knows types and attributes. For the builtin ones they are MLIR's.
#include "rules.h"

#include <mica/parse.h>
#include <mica/print.h>

#include <string.h>

static const char *const type_bases[] = {
    [MICA_TYPE_INTEGER] = "integer",
    [MICA_TYPE_INDEX] = "index",
    [MICA_TYPE_NONE] = "none",
    [MICA_TYPE_COMPLEX] = "complex",
    [MICA_TYPE_TUPLE] = "tuple",
    [MICA_TYPE_FUNCTION] = "function",
    [MICA_TYPE_VECTOR] = "vector",
    [MICA_TYPE_TENSOR] = "tensor",
    [MICA_TYPE_MEMREF] = "memref",
    [MICA_TYPE_OPAQUE] = "opaque",
    "unranked_tensor",
    "unranked_memref",
};

static const char *const attr_bases[] = {
    [MICA_ATTR_TYPE] = "type",
    [MICA_ATTR_UNIT] = "unit",
    [MICA_ATTR_INTEGER] = "integer",
    [MICA_ATTR_FLOAT] = "float",
    [MICA_ATTR_STRING] = "string",
    [MICA_ATTR_ARRAY] = "array",
    [MICA_ATTR_DICTIONARY] = "dictionary",
    [MICA_ATTR_SYMBOL_REF] = "symbol_ref",
    [MICA_ATTR_DENSE_ARRAY] = "dense_array",
    [MICA_ATTR_DENSE] = "dense_int_or_fp_elements",
    [MICA_ATTR_DENSE_STRINGS] = "dense_string_elements",
    [MICA_ATTR_DENSE_RESOURCE] = "dense_resource_elements",
    [MICA_ATTR_SPARSE] = "sparse_elements",
    [MICA_ATTR_AFFINE_MAP] = "affine_map",
    [MICA_ATTR_AFFINE_SET] = "integer_set",
    [MICA_ATTR_STRIDED] = "strided_layout",
    [MICA_ATTR_DISTINCT] = "distinct",
    [MICA_ATTR_OPAQUE] = "opaque",
};

static const char *const location_bases[] = {
    [MICA_LOC_KIND_UNKNOWN] = "unknown_loc", [MICA_LOC_KIND_FILE] = "file_line_range",
    [MICA_LOC_KIND_NAME] = "name_loc",       [MICA_LOC_KIND_CALL_SITE] = "call_site_loc",
    [MICA_LOC_KIND_FUSED] = "fused_loc",
};

// What follows "!builtin." or "#builtin.", or NULL.
static const char *builtin_part(const char *base) {
  static const char prefix[] = "builtin.";
  return strncmp(base + 1, prefix, strlen(prefix)) == 0 ? base + 1 + strlen(prefix) : NULL;
}

static bool is_listed(const char *name, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (names[i] && strcmp(names[i], name) == 0)
      return true;
  return false;
}

// Each format of float is a base of its own, named as it is written.
static bool is_float_name(mica_context *context, const char *name) {
  mica_capture *quiet = mica_capture_begin(context);
  const mica_type *type = mica_type_from_text(context, mica_str_from(name));
  mica_capture_end(quiet, false);
  return mica_type_kind_of(type) == MICA_TYPE_FLOAT;
}

bool irdl_is_builtin_base(mica_context *context, const char *base) {
  const char *name = builtin_part(base);
  if (name && *base == '!')
    return is_listed(name, type_bases, MICA_COUNT(type_bases)) || is_float_name(context, name);
  return name && (is_listed(name, attr_bases, MICA_COUNT(attr_bases)) ||
                  is_listed(name, location_bases, MICA_COUNT(location_bases)));
}

static const char *builtin_type_base(const mica_type *type) {
  const mica_type_kind kind = mica_type_kind_of(type);
  if (kind == MICA_TYPE_FLOAT)
    return mica_type_text(type, mica_context_scratch(mica_type_context(type))).data;
  if (mica_type_is_shaped(type) && mica_type_rank(type) == MICA_UNRANKED)
    return kind == MICA_TYPE_TENSOR ? "unranked_tensor" : "unranked_memref";
  return type_bases[kind];
}

static const char *builtin_attr_base(const mica_attr *attr) {
  const mica_attr_kind kind = mica_attr_kind_of(attr);
  return kind == MICA_ATTR_LOCATION ? location_bases[mica_loc_kind_of(mica_attr_as_loc(attr))] : attr_bases[kind];
}

bool irdl_has_base(const mica_attr *attr, const char *base) {
  const mica_type *type = mica_attr_as_type(attr);
  const char *wanted = builtin_part(base);
  if (!wanted)
    return *base == '!' ? mica_type_is(type, base + 1) : !type && mica_attr_is(attr, base + 1);
  const char *actual = *base == '!' ? builtin_type_base(type) : builtin_attr_base(attr);
  return actual && strcmp(actual, wanted) == 0;
}
