// What a module's attributes say of its target.
#include "writer.h"

#include <inttypes.h>

const mica_attr *module_attr(const writer *w, const char *name) {
  return mica_dictionary_find(mica_op_discardable(w->module), mica_str_from(name));
}

// `32:64`
static const char *numbers_text(const writer *w, const mica_attr *numbers) {
  mica_buffer *joined = new_piece(w);
  for (uint64_t i = 0; i < mica_elements_count(numbers); i++)
    mica_buffer_printf(joined, "%s%" PRId64, i ? ":" : "", mica_elements_int(numbers, i));
  return piece_text(joined);
}

// Each gives one entry of a `#dlti.dl_spec` as a part of LLVM's layout string, or NULL if that has no such part.

static const char *type_entry_text(const writer *w, const mica_type *type, const mica_attr *value) {
  const mica_type_kind kind = mica_type_kind_of(type);
  if (kind == MICA_TYPE_INTEGER || kind == MICA_TYPE_FLOAT)
    return TEXT(w, "%c%" PRIu32 ":%s", kind == MICA_TYPE_FLOAT ? 'f' : 'i', mica_type_width(type),
                numbers_text(w, value));
  if (mica_type_is(type, "llvm.ptr"))
    return TEXT(w, "p%" PRIu32 ":%s", mica_llvm_address_space(type), numbers_text(w, value));
  return mica_type_is(type, "llvm.struct") ? TEXT(w, "a:%s", numbers_text(w, value)) : NULL;
}

static const char *named_entry_text(const writer *w, mica_str name, const mica_attr *value) {
  static const keyword numbers[] = {{"dlti.stack_alignment", "S"},
                                    {"dlti.alloca_memory_space", "A"},
                                    {"dlti.global_memory_space", "G"},
                                    {"dlti.program_memory_space", "P"},
                                    {0}};
  const mica_str setting = mica_attr_string_value(value);
  if (mica_str_is(name, "dlti.endianness"))
    return mica_str_is(setting, "big") ? "E" : "e";
  if (mica_str_is(name, "dlti.mangling_mode") && setting.size)
    return TEXT(w, "m:%s", setting.data);
  if (mica_str_is(name, "dlti.legal_int_widths"))
    return TEXT(w, "n%s", numbers_text(w, value));
  if (mica_attr_is(value, "dlti.function_pointer_alignment"))
    return TEXT(w, "F%c%" PRId64, mica_attr_int_value(mica_attr_parameter(value, "function_dependent")) ? 'n' : 'i',
                mica_attr_int_value(mica_attr_parameter(value, "alignment")));
  for (const keyword *entry = numbers; entry->attr; entry++)
    if (mica_str_is(name, entry->attr) && mica_attr_int_value(value))
      return TEXT(w, "%s%" PRId64, entry->word, mica_attr_int_value(value));
  return NULL;
}

static mica_str layout_of(const writer *w) {
  const mica_attr *spec = module_attr(w, "dlti.dl_spec");
  if (module_attr(w, "llvm.data_layout") || !mica_attr_is(spec, "dlti.dl_spec"))
    return mica_attr_string_value(module_attr(w, "llvm.data_layout"));
  const mica_attr *entries = mica_attr_parameter(spec, "entries");
  mica_buffer *layout = new_piece(w);
  for (size_t i = 0; i < mica_attr_child_count(entries); i++) {
    const mica_attr *key = mica_attr_parameter(mica_attr_child(entries, i), "key");
    const mica_attr *value = mica_attr_parameter(mica_attr_child(entries, i), "value");
    const char *part = mica_attr_as_type(key) ? type_entry_text(w, mica_attr_as_type(key), value)
                                              : named_entry_text(w, mica_attr_string_value(key), value);
    if (part)
      mica_buffer_printf(layout, "%s%s", mica_buffer_text(layout).size ? "-" : "", part);
  }
  return mica_buffer_text(layout);
}

const char *target_text(writer *w) {
  const mica_attr *triple = module_attr(w, "llvm.target_triple"), *assembly = module_attr(w, "llvm.module_asm");
  const mica_str layout = layout_of(w);
  mica_buffer *lines = new_piece(w);
  if (layout.size)
    mica_buffer_printf(lines, "target datalayout = %s\n", quoted_text(w, layout));
  if (triple)
    mica_buffer_printf(lines, "target triple = %s\n", string_text(w, triple));
  for (size_t i = 0; i < mica_attr_child_count(assembly); i++)
    mica_buffer_printf(lines, "module asm %s\n", string_text(w, mica_attr_child(assembly, i)));
  return piece_text(lines);
}
