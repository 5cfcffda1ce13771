// Each missing function gets a body that passes the images of its arguments to `call_import`.
#include "imports.h"

#include "bridge.h"
#include "driver/text.h"
#include "guard.h"
#include "image.h"
#include "run/externals.h"

#include <mica/core.h>

#include <dlfcn.h>
#include <string.h>

typedef struct imported {
  const mica_op *declaration;
  const mica_type *signature; // As it was before lowering.
  const external *supplied;   // NULL if there is none of that name and type.
  mica_str name;
  bool is_indirect; // A memref comes as a pointer: to its descriptor, or if it is a string to its characters.
} imported;

static bool refuse(const imported *callee) {
  const mica_type *wanted = external_type(mica_op_context(callee->declaration), callee->name);
  if (wanted)
    return MICA_OP_ERROR(callee->declaration, "was called, but the type of @{} must be {}", callee->name, wanted);
  return MICA_OP_ERROR(callee->declaration, "was called, but nothing defines @{}; name its library with --shared-libs",
                       mica_attr_string_value(mica_symbol_name(callee->declaration)));
}

static bool read_string(mica_machine *machine, const mica_type *type, const char *text, mica_datum *datum) {
  const mica_str bytes = {text, strlen(text) + 1};
  const mica_type *tensor = mica_type_tensor(mica_type_element(type), &(int64_t){(int64_t)bytes.size}, 1, NULL);
  return mica_datum_set_constant(datum, machine, mica_attr_dense(tensor, bytes));
}

static bool read_argument(const imported *callee, const image_format *format, const void *image, mica_datum *datum) {
  if (!mica_type_input_count(callee->signature))
    return true;
  const mica_type *type = mica_type_inputs(callee->signature)[0];
  if (!callee->is_indirect)
    return image_read(format, type, image, datum);
  const void *pointer = *(void *const *)image;
  return mica_str_is(callee->name, "printString") ? read_string(format->machine, type, pointer, datum)
                                                  : image_read(format, type, pointer, datum);
}

static bool call_supplied(const imported *callee, mica_machine *machine, void *const *images) {
  const image_format format = {machine, mica_op_index_width(callee->declaration)};
  mica_datum argument = {0}, result = {0};
  return read_argument(callee, &format, images[0], &argument) &&
         external_call(callee->supplied, machine, callee->signature, &argument, &result) &&
         (!images[1] || image_write(&format, mica_type_results(callee->signature)[0], images[1], &result));
}

// A machine frees data only while it runs code, so each call has one of its own.
static void call_import(void *data, void *const *images) {
  const imported *callee = data;
  mica_context *context = mica_op_context(callee->declaration);
  const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
  mica_machine *machine = mica_machine_create(context, NULL);
  if (!(callee->supplied ? call_supplied(callee, machine, images) : refuse(callee)))
    guard_leave(false);
  mica_machine_destroy(machine);
  mica_arena_rewind(mica_context_scratch(context), mark);
}

static bool takes_pointers(const mica_type *signature, size_t *count) {
  *count = mica_type_input_count(signature);
  return *count && mica_type_is(mica_type_inputs(signature)[*count == 2], "llvm.ptr");
}

static imported describe(const mica_op *declaration, const mica_op *module, mica_symbols *symbols) {
  mica_context *context = mica_op_context(module);
  imported callee = {declaration, .name = mica_attr_string_value(mica_symbol_name(declaration))};
  text_take_prefix(&callee.name, "_mlir_ciface_");
  const mica_op *original = mica_symbols_find(symbols, module, mica_attr_string(context, callee.name));
  callee.signature = mica_op_function_type(original ? original : declaration);
  // IR that came lowered no longer says what its pointers are.
  size_t count;
  if (takes_pointers(callee.signature, &count))
    callee.signature = external_type(context, callee.name);
  callee.is_indirect = takes_pointers(mica_op_function_type(declaration), &count) && count == 1;
  callee.supplied = callee.signature ? external_find(callee.name, callee.signature) : NULL;
  return callee;
}

// Intrinsics, and the routines of the compiler's own library, are for Clang to find.
static bool lacks_definition(const mica_op *op) {
  if (!mica_op_is(op, "llvm.func") || mica_op_entry(op, 0))
    return false;
  mica_str name = mica_attr_string_value(mica_symbol_name(op));
  uint64_t weak = 0;
  mica_enum_find_case(mica_op_context(op), "llvm.linkage", MICA_STR("extern_weak"), &weak);
  return !dlsym(RTLD_DEFAULT, name.data) && !text_take_prefix(&name, "llvm.") && !text_take_prefix(&name, "__") &&
         (uint64_t)mica_attr_int_value(mica_op_attr(op, "linkage")) != weak;
}

void imports_define(mica_op *lowered, const mica_op *module) {
  mica_arena *arena = mica_context_arena(mica_op_context(module));
  mica_symbols *symbols = mica_symbols_create(arena);
  MICA_EACH_OP (op, mica_op_entry(lowered, 0))
    if (lacks_definition(op)) {
      imported *callee = MICA_NEW(arena, imported, 1);
      *callee = describe(op, module, symbols);
      bridge_define(op, call_import, callee);
    }
}
