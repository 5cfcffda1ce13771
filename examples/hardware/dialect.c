// The plugin, which puts the dialect together from its parts.
#include "hardware.h"

static mica_value *materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  if (mica_attr_type(value) != type || !(mica_type_is_a(type, "integer") || mica_type_is(type, "hw.array")))
    return NULL;
  return MICA_BUILD_VALUE(builder, "hw.constant", MICA_NAMED_ATTRS({"value", value}));
}

static const mica_dialect_def dialect = {
    MICA_DIALECT("hw", "Digital circuits."),
    .parts = MICA_DIALECT_PARTS(&hw_aggregates, &hw_modules, &hw_signals, &hw_flatten),
    .materialize = materialize,
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_check(mica_dialect_register(context, &dialect));
}

MICA_PLUGIN("hardware", load)
