// What is numbered or listed in the order that the text meets it: distinct attributes, and the resources whose blobs
// end a file.
#include "attrs/attrs.h"

#include <mica/elements.h>

static mica_map *serials_of(mica_printer *printer) {
  if (!printer->serials)
    printer->serials = mica_map_create(printer_arena(printer));
  return printer->serials;
}

size_t printer_distinct_number(mica_printer *printer, const mica_attr *distinct) {
  uintptr_t serial = (uintptr_t)mica_map_get(serials_of(printer), distinct);
  if (!serial) {
    serial = ++printer->distinct_count;
    mica_map_set(printer->serials, distinct, (const void *)serial);
  }
  return serial - 1;
}

void printer_use_resource(mica_printer *printer, const mica_attr *name) {
  if (mica_map_set(serials_of(printer), name, name) || !mica_resource_get(printer->context, attr_str(name), NULL).data)
    return;
  if (!printer->resources)
    printer->resources = mica_list_create(printer_arena(printer));
  mica_list_push(printer->resources, name);
}

static void print_blob(mica_printer *printer, mica_str name) {
  uint32_t alignment = 0;
  const mica_str data = mica_resource_get(printer->context, name, &alignment);
  PUT(&printer->out, "      ");
  put_keyword_or_quoted(&printer->out, name);
  PUT(&printer->out, ": \"0x");
  put_hex(&printer->out, (mica_str){(const char *)&alignment, sizeof alignment});
  put_hex(&printer->out, data);
  put_char(&printer->out, '"');
}

void print_resources(mica_printer *printer) {
  if (!printer->resources)
    return;
  PUT(&printer->out, "\n{-#\n  dialect_resources: {\n    builtin: {\n");
  for (size_t i = 0; i < mica_list_count(printer->resources); i++) {
    if (i)
      PUT(&printer->out, ",\n");
    print_blob(printer, attr_str(mica_list_at(printer->resources, i)));
  }
  PUT(&printer->out, "\n    }\n  }\n#-}\n");
}
