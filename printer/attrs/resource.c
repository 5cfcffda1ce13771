// What is numbered or listed in the order that the text meets it: distinct attributes, and the resources whose blobs
// end a file.
#include "attrs/attrs.h"
#include "ops/shares.h"

#include <mica/elements.h>

static mica_map *serials_of(mica_printer *printer) {
  if (!printer->serials)
    printer->serials = mica_map_create(printer_arena(printer));
  return printer->serials;
}

size_t printer_distinct_number(mica_printer *printer, const mica_attr *distinct) {
  printer = printer_in_turn(printer);
  uintptr_t serial = (uintptr_t)mica_map_get(serials_of(printer), distinct);
  if (!serial) {
    serial = ++printer->distinct_count;
    mica_map_set(printer->serials, distinct, (const void *)serial);
  }
  return serial - 1;
}

void printer_use_resource(mica_printer *printer, const mica_attr *name) {
  printer = printer_in_turn(printer);
  if (mica_map_set(serials_of(printer), name, name) || !mica_resource_get(printer->context, attr_str(name), NULL).data)
    return;
  if (!printer->resources)
    printer->resources = mica_list_create(printer_arena(printer));
  mica_list_push(printer->resources, name);
}

// The section of resources has three levels: sorts, their owners, and entries. A level is opened by the first entry in
// it that is not left out.

enum { SORT, OWNER, ENTRY };

typedef struct section {
  mica_printer *printer;
  mica_str names[ENTRY + 1];
  size_t open_count; // How many of the sort and the owner have been opened.
  bool needs_comma;
} section;

// Opens the levels around an entry and writes its name, unless its text, of `size` bytes, is to be left out.
static bool begin_entry(section *state, mica_str name, uint64_t size) {
  output *out = &state->printer->out;
  const uint64_t elided = state->printer->options.elide_resources_from;
  if (elided && size >= elided)
    return false;
  state->names[ENTRY] = name;
  put_text(out, state->needs_comma ? "," : "");
  for (size_t level = state->open_count; level <= ENTRY; level++) {
    put_char(out, '\n');
    put_spaces(out, 2 + 2 * level);
    put_keyword_or_quoted(out, state->names[level]);
    put_text(out, level == ENTRY ? ": " : ": {");
  }
  state->open_count = ENTRY;
  return state->needs_comma = true;
}

static void end_level(section *state, size_t level) {
  if (state->open_count <= level)
    return;
  put_char(&state->printer->out, '\n');
  put_spaces(&state->printer->out, 2 + 2 * level);
  put_char(&state->printer->out, '}');
  state->open_count = level;
}

static void print_blob(section *state, mica_str name) {
  output *out = &state->printer->out;
  uint32_t alignment = 0;
  const mica_str data = mica_resource_get(state->printer->context, name, &alignment);
  if (!begin_entry(state, name, strlen("\"0x\"") + 2 * (sizeof alignment + data.size)))
    return;
  PUT(out, "\"0x");
  put_hex(out, (mica_str){(const char *)&alignment, sizeof alignment});
  put_hex(out, data);
  put_char(out, '"');
}

static void print_blobs(section *state, const mica_list *names) {
  state->names[SORT] = MICA_STR("dialect_resources");
  state->names[OWNER] = MICA_STR("builtin");
  for (size_t i = 0; i < mica_list_count(names); i++)
    print_blob(state, attr_str(mica_list_at(names, i)));
  end_level(state, OWNER);
  end_level(state, SORT);
}

static void print_external_owner(section *state, const mica_attr *owner) {
  state->names[OWNER] = attr_str(owner->children[0]);
  for (size_t i = 1; i < owner->child_count; i += 2) {
    const mica_str text = mica_attr_text(owner->children[i + 1], printer_arena(state->printer));
    if (begin_entry(state, attr_str(owner->children[i]), text.size))
      put_str(&state->printer->out, text);
  }
  end_level(state, OWNER);
}

static void print_external_resources(section *state, const mica_attr *owners) {
  state->names[SORT] = MICA_STR("external_resources");
  for (size_t i = 0; i < owners->child_count; i++)
    print_external_owner(state, owners->children[i]);
  end_level(state, SORT);
}

void print_resources(mica_printer *printer) {
  const mica_attr *external = printer->context->external_resources;
  if (!printer->resources && !external)
    return;
  section state = {.printer = printer};
  PUT(&printer->out, "\n{-#");
  if (printer->resources)
    print_blobs(&state, printer->resources);
  if (external)
    print_external_resources(&state, external);
  put_text(&printer->out, state.needs_comma ? "\n#-}\n" : "\n\n#-}\n");
}
