// The `dlti` dialect. Its attributes are four kinds of table, whose entries take a string or a type to any attribute.
#include <mica/dlti.h>

#include "layout.h"

#include <mica/parse.h>
#include <mica/print.h>

// Entries

static bool verify_entry(const mica_attr *entry, mica_loc loc) {
  const mica_attr *key = mica_attr_child(entry, KEY);
  return mica_attr_as_type(key) || mica_attr_string_value(key).size ||
         MICA_ERROR_AT(mica_attr_context(entry), loc, "the key of an entry cannot be empty");
}

// `key = value`, or a whole `#dlti.dl_entry`.
static const mica_attr *parse_entry(mica_parser *parser) {
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *parts[] = {[KEY] = mica_parse_attr(parser), [VALUE] = NULL};
  if (!parts[KEY] || mica_attr_is(parts[KEY], "dlti.dl_entry"))
    return parts[KEY];
  if (!mica_attr_as_type(parts[KEY]) && mica_attr_kind_of(parts[KEY]) != MICA_ATTR_STRING) {
    MICA_ERROR_AT(mica_parser_context(parser), loc, "the key of an entry must be a string or a type, not {}",
                  parts[KEY]);
    return NULL;
  }
  return mica_parse_token(parser, "=") && (parts[VALUE] = mica_parse_attr(parser))
             ? mica_attr_get(mica_parser_context(parser), "dlti.dl_entry", parts, MICA_COUNT(parts))
             : NULL;
}

static bool parse_entries(mica_parser *parser, const mica_attr **values, size_t count, void *user_data) {
  (void)count, (void)user_data;
  mica_context *context = mica_parser_context(parser);
  mica_list *entries = mica_list_create(mica_context_scratch(context));
  for (bool more = !mica_parser_peek(parser, ">"); more; more = mica_parser_accept(parser, ",")) {
    const mica_attr *entry = parse_entry(parser);
    if (!entry)
      return false;
    mica_list_push(entries, entry);
  }
  return (values[0] = mica_attr_array(context, mica_list_items(entries), mica_list_count(entries))) != NULL;
}

static void print_entries(mica_printer *printer, const mica_attr *const *values, size_t count, void *user_data) {
  (void)count, (void)user_data;
  for (size_t i = 0; i < mica_attr_child_count(values[0]); i++) {
    const mica_attr *entry = mica_attr_child(values[0], i);
    mica_print_text(printer, i ? ", " : "");
    mica_print_attr(printer, mica_attr_child(entry, KEY));
    mica_print_text(printer, " = ");
    mica_print_attr(printer, mica_attr_child(entry, VALUE));
  }
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Entries"), .parse_parameters = parse_entries, .print_parameters = print_entries},
    {0},
};

// Tables

static bool verify_keys(const mica_attr *table, mica_loc loc) {
  mica_map *seen = mica_map_create(mica_context_scratch(mica_attr_context(table)));
  for (size_t i = 0; i < entry_count(table); i++)
    if (mica_map_set(seen, entry_part(table, i, KEY), table))
      return MICA_ERROR_AT(mica_attr_context(table), loc, "the key {} is given twice", entry_part(table, i, KEY));
  return true;
}

static bool verify_device(const mica_attr *table, mica_loc loc) {
  if (!entry_count(table))
    return MICA_ERROR_AT(mica_attr_context(table), loc, "'{}' needs an entry", mica_attr_name(table));
  for (size_t i = 0; i < entry_count(table); i++)
    if (mica_attr_as_type(entry_part(table, i, KEY)))
      return MICA_ERROR_AT(mica_attr_context(table), loc, "the keys of '{}' are strings, but one is {}",
                           mica_attr_name(table), entry_part(table, i, KEY));
  return verify_keys(table, loc);
}

static bool verify_system(const mica_attr *table, mica_loc loc) {
  for (size_t i = 0; i < entry_count(table); i++)
    if (!mica_attr_is(entry_part(table, i, VALUE), "dlti.target_device_spec"))
      return MICA_ERROR_AT(mica_attr_context(table), loc, "the device {} needs a '#dlti.target_device_spec'",
                           entry_part(table, i, KEY));
  return verify_device(table, loc);
}

#define TABLE .parameters = "entries*: #dlti.dl_entry", .format = "`<` custom<Entries>($entries) `>`"

static const mica_attr_def attrs[] = {
    {MICA_ATTR("dlti.dl_entry", "One entry of a table, which inside the table is written `key = value`."),
     .parameters = "key: string | type, value: any", .verify = verify_entry},
    {MICA_ATTR("dlti.dl_spec", "A data layout: the sizes and alignments of types, and the width of `index`."), TABLE,
     .verify = verify_keys, .interfaces = MICA_INTERFACES(&dlti_data_layout)},
    {MICA_ATTR("dlti.map", "Any facts about a target."), TABLE, .verify = verify_keys},
    {MICA_ATTR("dlti.target_device_spec", "Facts about one device, by name."), TABLE, .verify = verify_device},
    {MICA_ATTR("dlti.target_system_spec", "The devices of a system, by name."), TABLE, .verify = verify_system},
    {MICA_ATTR("dlti.function_pointer_alignment", "How pointers to functions are aligned, in bits."),
     .parameters = "alignment: ui64, function_dependent: bool",
     .format = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"},
    {0},
};

// An op holds each table under the table's own name.
static bool verify_attr(const mica_op *op, mica_str name, const mica_attr *value, mica_attr_holder holder,
                        const mica_type *type) {
  (void)type;
  if (holder != MICA_HELD_BY_OP)
    return true;
  const bool is_layout = mica_str_is(name, "dlti.dl_spec");
  if (!is_layout && !mica_str_is(name, "dlti.map") && !mica_str_is(name, "dlti.target_system_spec"))
    return MICA_OP_ERROR(
        op, "has the attribute '{}', but the dialect has only 'dl_spec', 'map' and 'target_system_spec'", name);
  if (!mica_str_is(name, mica_attr_name(value)))
    return MICA_OP_ERROR(op, "needs a '#{}' in '{}', but has {}", name, name, value);
  return !is_layout || !mica_op_has_trait(op, MICA_TRAIT_ISOLATED) || dlti_verify_layout(op, value);
}

const mica_dialect_def *mica_dlti_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("dlti", "Data layouts, and other facts about a target."),
      .parses_in_parallel = true,
      .rewrites_in_parallel = true,
      .description = "A module states its layout in the attribute `dlti.dl_spec`. Its entry `index = 32` sets the "
                     "width that folds, ranges, the interpreter and lowerings give to an index.",
      .attrs = attrs,
      .directives = directives,
      .verify_attr = verify_attr,
      .gives_way = true,
  };
  return &dialect;
}
