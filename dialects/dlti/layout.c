// What the entries of a data layout mean for the builtin types, and what they may say.
#include "layout.h"

#include <string.h>

static const mica_attr *find_value(const mica_attr *layout, const mica_attr *key) {
  for (size_t i = 0; i < entry_count(layout); i++)
    if (entry_part(layout, i, KEY) == key)
      return entry_part(layout, i, VALUE);
  return NULL;
}

static uint32_t index_width(const mica_op *op, const mica_attr *layout) {
  const int64_t width =
      mica_attr_int_value(find_value(layout, mica_type_as_attr(mica_type_index(mica_op_context(op)))));
  return width > 0 && width <= UINT32_MAX ? (uint32_t)width : 0;
}

static const mica_attr *find_entry(const mica_op *op, const mica_attr *layout, const mica_attr *key) {
  (void)op;
  return find_value(layout, key);
}

const mica_data_layout_interface dlti_data_layout = {MICA_IMPLEMENT_DATA_LAYOUT, .index_width = index_width,
                                                     .entry = find_entry};

// Entries for types

// The value of a type's entry is a few numbers of bits: its alignment, which may follow its size, then its preferred
// alignment, and then any others.
typedef struct entry_form {
  const char *type;
  uint64_t least, most;
  uint64_t alignment; // Its place among the numbers.
} entry_form;

static const entry_form forms[] = {
    {"builtin.integer", 1, 2, 0},
    {"builtin.float", 1, 2, 0},
    {"llvm.struct", 1, 2, 0},
    {"llvm.ptr", 3, 4, 1},
};

static bool verify_numbers(const mica_op *op, const mica_type *type, const mica_attr *value, const entry_form *form) {
  const uint64_t count = mica_attr_kind_of(value) == MICA_ATTR_DENSE ? mica_elements_count(value) : 0;
  if (count < form->least || count > form->most || !mica_type_is_int(mica_elements_type(value), 64))
    return MICA_OP_ERROR(op, "needs {} or {} dense numbers of i64 as the layout of {}, but has {}", form->least,
                         form->most, type, value);
  return form->alignment + 1 == count ||
         mica_elements_int(value, form->alignment) <= mica_elements_int(value, form->alignment + 1) ||
         MICA_OP_ERROR(op, "prefers an alignment for {} that is less than the one that it needs", type);
}

static bool is_empty_struct(const mica_type *type) {
  return !mica_type_parameter(type, "name") && !mica_attr_child_count(mica_type_parameter(type, "members"));
}

static bool verify_type_entry(const mica_op *op, const mica_type *type, const mica_attr *value) {
  const mica_type_kind kind = mica_type_kind_of(type);
  if (kind == MICA_TYPE_INDEX)
    return mica_attr_kind_of(value) == MICA_ATTR_INTEGER ||
           MICA_OP_ERROR(op, "needs an integer as the width of index, but has {}", value);
  if (mica_type_is(type, "llvm.struct") && !is_empty_struct(type))
    return MICA_OP_ERROR(op, "states a layout for {}, but one entry, for the empty struct, serves all", type);
  const char *name = kind == MICA_TYPE_FLOAT ? "builtin.float" : mica_type_name(type);
  for (const entry_form *form = forms; form < forms + MICA_COUNT(forms); form++)
    if (!strcmp(name, form->type))
      return verify_numbers(op, type, value, form);
  return kind == MICA_TYPE_DIALECT || kind == MICA_TYPE_OPAQUE ||
         MICA_OP_ERROR(op, "states a layout for {}, which follows from those of other types", type);
}

// Entries with names

static bool verify_named_entry(const mica_op *op, mica_str name, const mica_attr *value) {
  static const char *const known[] = {
      "dlti.endianness",           "dlti.mangling_mode",       "dlti.stack_alignment",
      "dlti.alloca_memory_space",  "dlti.global_memory_space", "dlti.program_memory_space",
      "dlti.default_memory_space", "dlti.legal_int_widths",    "dlti.function_pointer_alignment",
  };
  const mica_str text = mica_attr_string_value(value), prefix = MICA_STR("dlti.");
  if (mica_str_is(name, known[0]))
    return mica_str_is(text, "big") || mica_str_is(text, "little") ||
           MICA_OP_ERROR(op, "has the endianness {}, which must be \"big\" or \"little\"", value);
  bool is_known = name.size < prefix.size || !mica_str_equal((mica_str){name.data, prefix.size}, prefix);
  for (size_t i = 0; i < MICA_COUNT(known); i++)
    is_known |= mica_str_is(name, known[i]);
  if (is_known)
    return true;
  const char *nearest = mica_nearest_name(name, known, MICA_COUNT(known));
  return nearest ? MICA_OP_ERROR(op, "has the unknown layout entry '{}'; did you mean '{}'?", name, nearest)
                 : MICA_OP_ERROR(op, "has the unknown layout entry '{}'", name);
}

// An inner layout may restate a type's entry, but a name means the same throughout.
static bool agrees_with_outer(const mica_op *op, const mica_attr *key, const mica_attr *value) {
  for (const mica_op *outer = mica_op_parent(op); outer; outer = mica_op_parent(outer)) {
    const mica_attr *stated =
        find_value(mica_dictionary_find(mica_op_discardable(outer), MICA_STR("dlti.dl_spec")), key);
    if (stated)
      return stated == value ||
             MICA_OP_ERROR(op, "has {} for {} in its layout, but the layout around it has {}", value, key, stated);
  }
  return true;
}

bool dlti_verify_layout(const mica_op *op, const mica_attr *layout) {
  for (size_t i = 0; i < entry_count(layout); i++) {
    const mica_attr *key = entry_part(layout, i, KEY), *value = entry_part(layout, i, VALUE);
    if (mica_attr_as_type(key)
            ? !verify_type_entry(op, mica_attr_as_type(key), value)
            : !verify_named_entry(op, mica_attr_string_value(key), value) || !agrees_with_outer(op, key, value))
      return false;
  }
  return true;
}
