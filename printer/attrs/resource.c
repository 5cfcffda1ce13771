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

static void print_blobs(mica_printer *printer) {
  PUT(&printer->out, "  dialect_resources: {\n    builtin: {\n");
  for (size_t i = 0; i < mica_list_count(printer->resources); i++) {
    if (i)
      PUT(&printer->out, ",\n");
    print_blob(printer, attr_str(mica_list_at(printer->resources, i)));
  }
  PUT(&printer->out, "\n    }\n  }");
}

static void print_external_owner(mica_printer *printer, const mica_attr *owner) {
  PUT(&printer->out, "    ");
  put_keyword_or_quoted(&printer->out, attr_str(owner->children[0]));
  for (size_t i = 1; i < owner->child_count; i += 2) {
    mica_print_text(printer, i == 1 ? ": {\n      " : ",\n      ");
    put_keyword_or_quoted(&printer->out, attr_str(owner->children[i]));
    PUT(&printer->out, ": ");
    mica_print_attr(printer, owner->children[i + 1]);
  }
  PUT(&printer->out, "\n    }");
}

static void print_external_resources(mica_printer *printer, const mica_attr *owners) {
  for (size_t i = 0; i < owners->child_count; i++) {
    mica_print_text(printer, i ? ",\n" : "  external_resources: {\n");
    print_external_owner(printer, owners->children[i]);
  }
  PUT(&printer->out, "\n  }");
}

void print_resources(mica_printer *printer) {
  const mica_attr *external = printer->context->external_resources;
  if (!printer->resources && !external)
    return;
  PUT(&printer->out, "\n{-#\n");
  if (printer->resources)
    print_blobs(printer);
  if (printer->resources && external)
    PUT(&printer->out, ",\n");
  if (external)
    print_external_resources(printer, external);
  PUT(&printer->out, "\n#-}\n");
}
