// Builds the functions in the `llvm` dialect, which knows how each type is laid out and passed.
#include "bridge.h"

#include "image.h"

#include <mica/core.h>
#include <mica/llvm_lowering.h>
#include <mica/native.h>

static const mica_type *pointer_type(const mica_builder *builder) {
  return mica_llvm_type_pointer(mica_builder_context(builder), 0);
}

static const mica_attr *i64_attr(const mica_builder *builder, int64_t value) {
  return mica_attr_int(mica_type_int(mica_builder_context(builder), 64), value);
}

static mica_value *i64_value(mica_builder *builder, int64_t value) {
  return mica_llvm_int(builder, mica_type_int(mica_builder_context(builder), 64), value);
}

static mica_value *address_value(mica_builder *builder, uintptr_t address) {
  return MICA_BUILD_VALUE(builder, "llvm.inttoptr", MICA_OPERANDS(i64_value(builder, (int64_t)address)),
                          MICA_RESULTS(pointer_type(builder)));
}

// An image may lie at any address.
static mica_value *load(mica_builder *builder, const mica_type *type, mica_value *image) {
  return MICA_BUILD_VALUE(builder, "llvm.load", MICA_OPERANDS(image), MICA_RESULTS(type),
                          MICA_NAMED_ATTRS({"alignment", i64_attr(builder, 1)}));
}

static void store(mica_builder *builder, mica_value *value, mica_value *image) {
  MICA_BUILD(builder, "llvm.store", MICA_OPERANDS(value, image), MICA_NAMED_ATTRS({"alignment", i64_attr(builder, 1)}));
}

static mica_value *member(mica_builder *builder, mica_value *aggregate, size_t index) {
  return mica_llvm_extract(builder, aggregate, &(int64_t){(int64_t)index}, 1);
}

static mica_value *allocate(mica_builder *builder, const mica_type *type) {
  return MICA_BUILD_VALUE(builder, "llvm.alloca", MICA_OPERANDS(i64_value(builder, 1)),
                          MICA_RESULTS(pointer_type(builder)),
                          MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}));
}

// Puts a struct of some values on the stack, and returns its address.
static mica_value *spill(mica_builder *builder, mica_value *const *values, size_t count) {
  const mica_type *type =
      mica_llvm_type_struct(mica_builder_context(builder), mica_value_types(values, count), count, false);
  mica_value *whole = MICA_BUILD_VALUE(builder, "llvm.mlir.poison", MICA_RESULTS(type));
  for (size_t i = 0; i < count; i++)
    whole = mica_llvm_insert(builder, whole, values[i], &(int64_t){(int64_t)i}, 1);
  mica_value *image = allocate(builder, type);
  store(builder, whole, image);
  return image;
}

// Calls what `callee` names, or with NULL what the first operand points to.
static mica_op *call(mica_builder *builder, const mica_op *callee, mica_value *const *operands, size_t count) {
  const mica_attr *name = callee ? mica_symbol_name(callee) : NULL;
  const mica_type *signature = callee ? mica_op_function_type(callee) : NULL;
  return MICA_BUILD(builder, "llvm.call", MICA_FIELDS({"callee_operands", operands, count}),
                    .result_types = callee ? mica_type_results(signature) : NULL,
                    .result_count = callee ? mica_type_result_count(signature) : 0,
                    MICA_NAMED_ATTRS({"callee", callee ? mica_attr_symbol_ref(&name, 1) : NULL},
                                     {"CConv", callee ? mica_op_attr(callee, "CConv") : NULL}));
}

// Into the program

// Starts the entry function, and returns its array of images.
static mica_value *begin_entry(mica_builder *builder, size_t image_count) {
  mica_context *context = mica_builder_context(builder);
  const mica_type *pointer = pointer_type(builder);
  const mica_type *type = mica_llvm_type_function(mica_type_function(context, &pointer, 1, NULL, 0), false);
  mica_op *entry = MICA_BUILD(builder, "llvm.func",
                              MICA_NAMED_ATTRS({"sym_name", mica_attr_string(context, MICA_STR(MICA_NATIVE_ENTRY))},
                                               {"function_type", mica_type_as_attr(type)}));
  const mica_block *body = mica_builder_add_block(builder, mica_op_region(entry, 0), &pointer, 1);
  return load(builder, mica_llvm_type_array(pointer, image_count), mica_block_argument(body, 0));
}

static bool follows_convention(const mica_type *lowered, const mica_type *signature) {
  size_t parameters = 0;
  for (size_t i = 0; i < mica_type_input_count(signature); i++)
    parameters += image_parameter_count(mica_type_inputs(signature)[i]);
  return parameters == mica_type_input_count(lowered);
}

bool bridge_add_entry(mica_op *function, const mica_type *signature) {
  mica_context *context = mica_op_context(function);
  const mica_type *lowered = mica_op_function_type(function);
  if (!follows_convention(lowered, signature))
    return MICA_OP_ERROR(function, "must take its memrefs as descriptors to run natively");
  const size_t inputs = mica_type_input_count(signature), results = mica_type_result_count(signature);
  mica_builder *builder = mica_builder_before(function);
  mica_builder_set_loc(builder, MICA_LOC_UNKNOWN);
  mica_value *images = begin_entry(builder, inputs + results);
  mica_value **operands = MICA_SCRATCH(context, mica_value *, mica_type_input_count(lowered));
  for (size_t i = 0, next = 0; i < inputs; i++) {
    const size_t count = image_parameter_count(mica_type_inputs(signature)[i]);
    const mica_type *type = mica_llvm_type_struct(context, mica_type_inputs(lowered) + next, count, false);
    mica_value *argument = load(builder, type, member(builder, images, i));
    for (size_t part = 0; part < count; part++)
      operands[next++] = member(builder, argument, part);
  }
  const mica_op *made = call(builder, function, operands, mica_type_input_count(lowered));
  for (size_t i = 0; i < results; i++)
    store(builder, results == 1 ? mica_op_result(made, 0) : member(builder, mica_op_result(made, 0), i),
          member(builder, images, inputs + i));
  return MICA_BUILD(builder, "llvm.return") != NULL;
}

// Out of it

void bridge_define(mica_op *declaration, bridge_host_fn host, void *user_data) {
  const mica_type *type = mica_op_function_type(declaration);
  const mica_type *result = mica_type_result_count(type) ? mica_type_results(type)[0] : NULL;
  mica_builder *builder = mica_builder_before(declaration);
  const mica_block *body = mica_builder_add_block(builder, mica_op_region(declaration, 0), mica_type_inputs(type),
                                                  mica_type_input_count(type));
  mica_value *images[] = {spill(builder, mica_block_arguments(body), mica_type_input_count(type)),
                          result ? allocate(builder, result) : address_value(builder, 0)};
  mica_value *operands[] = {address_value(builder, (uintptr_t)host), address_value(builder, (uintptr_t)user_data),
                            spill(builder, images, MICA_COUNT(images))};
  call(builder, NULL, operands, MICA_COUNT(operands));
  mica_value *returned = result ? load(builder, result, images[1]) : NULL;
  MICA_BUILD(builder, "llvm.return", .operands = &returned, .operand_count = result != NULL);
}
