// Entry points: what each stage may take and return, and the attributes that bind those to a pipeline.
#include "parts.h"

#include <mica/parse.h>
#include <mica/print.h>

#include <string.h>

static bool is_struct(const mica_type *type) {
  return mica_type_is(type, "generic.struct");
}

static bool is_resource(const mica_type *type) {
  return mica_shader_space_of(type) >= MICA_SPACE_DEVICE || mica_type_is(type, "shader.texture") ||
         mica_type_is(type, "shader.sampler");
}

// Attributes of arguments and results

static bool is_number(const mica_attr *attr) {
  int64_t value;
  return mica_attr_kind_of(attr) == MICA_ATTR_INTEGER && mica_attr_get_int(attr, &value) && value >= 0 &&
         value <= INT32_MAX;
}

// `known` ends with NULL. Other dialects' attributes are their own business.
static bool check_names(const mica_op *op, const mica_attr *attrs, const char *const *known, const mica_type *type) {
  for (size_t i = 0; i < mica_dictionary_count(attrs); i++) {
    const mica_str name = mica_attr_string_value(mica_dictionary_name(attrs, i));
    const char *const *found = known;
    while (*found && !mica_str_is(name, *found))
      found++;
    if (!*found && strncmp(name.data, "shader.", strlen("shader.")) == 0)
      return MICA_OP_ERROR(op, "has '{}' on a value of type {}, which takes {}", name, type,
                           known[1] ? "shader.set, .binding, .push_constant and .name" : "only shader.fields");
  }
  return true;
}

static bool check_field(const mica_op *op, const mica_type *type, const mica_attr *name, const mica_attr *place,
                        bool is_output) {
  const mica_type *field = mica_struct_field_type(type, shader_find_field(type, name));
  if (!field)
    return MICA_OP_ERROR(op, "places the field {}, which {} lacks", name, type);
  if (!mica_attr_is(place, "shader.builtin"))
    return is_number(place) ||
           MICA_OP_ERROR(op, "places the field {} at {}, which is no location or built-in", name, place);
  if (!mica_shader_has_builtin(op, place, is_output))
    return MICA_OP_ERROR(op, "has no {} among its {}", place, is_output ? "outputs" : "inputs");
  return field == shader_builtin_type(place) ||
         MICA_OP_ERROR(op, "needs {} for {}, but the field {} is {}", shader_builtin_type(place), place, name, field);
}

static bool check_stage_struct(const mica_op *op, const mica_type *type, const mica_attr *attrs, bool is_output) {
  const mica_attr *fields = mica_dictionary_find(attrs, MICA_STR("shader.fields"));
  if (fields && mica_attr_kind_of(fields) != MICA_ATTR_DICTIONARY)
    return MICA_OP_ERROR(op, "needs a dictionary in 'shader.fields', from fields to locations and built-ins");
  for (size_t i = 0; i < mica_dictionary_count(fields); i++)
    if (!check_field(op, type, mica_dictionary_name(fields, i), mica_dictionary_value(fields, i), is_output))
      return false;
  return check_names(op, attrs, (const char *const[]){"shader.fields", NULL}, type);
}

// `taken` has a key for each binding so far, and one for the push constant.
static bool check_resource(const mica_op *op, size_t index, const mica_attr *attrs, mica_map *taken) {
  const mica_type *type = mica_type_inputs(mica_op_function_type(op))[index];
  const mica_attr *set = mica_dictionary_find(attrs, MICA_STR("shader.set"));
  const mica_attr *binding = mica_dictionary_find(attrs, MICA_STR("shader.binding"));
  if (!check_names(op, attrs,
                   (const char *const[]){"shader.set", "shader.binding", "shader.push_constant", "shader.name", NULL},
                   type))
    return false;
  const mica_attr *name = mica_dictionary_find(attrs, MICA_STR("shader.name"));
  if (name && mica_attr_kind_of(name) != MICA_ATTR_STRING)
    return MICA_OP_ERROR(op, "needs a string for the 'shader.name' of argument #{}", index);
  if (mica_dictionary_find(attrs, MICA_STR("shader.push_constant"))) {
    if (set || binding || !mica_type_is(type, "shader.pointer") || mica_shader_space_of(type) != MICA_SPACE_CONSTANT)
      return MICA_OP_ERROR(op, "pushes argument #{}, which must be a constant pointer with no binding", index);
    return !mica_map_set(taken, op, op) || MICA_OP_ERROR(op, "can take only one push constant");
  }
  if (!is_number(binding) || (set && !is_number(set)))
    return MICA_OP_ERROR(op, "needs {shader.binding = N} on argument #{}, and 'shader.set' unless that is 0", index);
  const int64_t place = mica_attr_int_value(set) << 32 | mica_attr_int_value(binding);
  return !mica_map_set(taken, mica_attr_int(mica_type_int(mica_op_context(op), 64), place), op) ||
         MICA_OP_ERROR(op, "has two arguments at binding {} of set {}", mica_attr_int_value(binding),
                       mica_attr_int_value(set));
}

// Entry points

static bool check_workgroup_size(const mica_op *op, const mica_attr *sizes) {
  bool is_valid = mica_elements_count(sizes) >= 1 && mica_elements_count(sizes) <= 3;
  for (size_t i = 0; is_valid && i < mica_elements_count(sizes); i++)
    is_valid = mica_elements_int(sizes, i) > 0;
  return is_valid || MICA_OP_ERROR(op, "needs one to three positive numbers in 'workgroup_size'");
}

static bool verify_entry(const mica_op *op) {
  if (mica_attr_contains(mica_type_as_attr(mica_op_function_type(op)), MICA_CONTENT_TYPE_VARIABLE))
    return MICA_OP_ERROR(op, "is an entry point, so it cannot be generic; call a 'generic.func' from it");
  if (mica_symbol_visibility(op) != MICA_PUBLIC)
    return MICA_OP_ERROR(op, "is an entry point, so it must be public and have a body");
  return !mica_op_is(op, "shader.compute") || check_workgroup_size(op, mica_op_attr(op, "workgroup_size"));
}

static bool check_result(const mica_op *op) {
  const mica_type *signature = mica_op_function_type(op);
  if (mica_op_is(op, "shader.compute"))
    return !mica_type_result_count(signature) || MICA_OP_ERROR(op, "returns nothing; write results to a buffer");
  const mica_type *type = mica_type_result_count(signature) == 1 ? *mica_type_results(signature) : NULL;
  if (!type)
    return MICA_OP_ERROR(op, "must return one primitive struct");
  if (!is_struct(type) || !mica_type_is_primitive(type))
    return MICA_OP_ERROR(op, "must return a primitive struct, which {} is not", type);
  return check_stage_struct(op, type, mica_attr_child(mica_op_attr(op, "res_attrs"), 0), true);
}

static bool check_input(const mica_op *op, size_t index, const mica_attr *attrs) {
  const mica_type *type = mica_type_inputs(mica_op_function_type(op))[index];
  const bool is_compute = mica_op_is(op, "shader.compute");
  if (!is_compute && is_struct(type) && mica_type_is_primitive(type))
    return check_stage_struct(op, type, attrs, false);
  return MICA_OP_ERROR(op, "has {} as argument #{}, which is no {}resource", type, index,
                       is_compute ? "" : "primitive struct and no ");
}

static bool verify_interface(const mica_op *op) {
  const mica_type *signature = mica_op_function_type(op);
  mica_map *taken = mica_map_create(mica_context_scratch(mica_op_context(op)));
  size_t structs = 0;
  for (size_t i = 0; i < mica_type_input_count(signature); i++) {
    const mica_attr *attrs = mica_attr_child(mica_op_attr(op, "arg_attrs"), i);
    const bool is_input = !is_resource(mica_type_inputs(signature)[i]);
    if (is_input ? !check_input(op, i, attrs) : !check_resource(op, i, attrs, taken))
      return false;
    structs += is_input;
  }
  if (structs != 1 && mica_op_is(op, "shader.fragment"))
    return MICA_OP_ERROR(op, "must take exactly one struct of inputs, but takes {}", structs);
  return check_result(op);
}

static bool verify_return(const mica_op *op) {
  const mica_type *signature = mica_op_function_type(mica_op_parent(op));
  const mica_type *wanted = mica_type_result_count(signature) ? *mica_type_results(signature) : NULL;
  const mica_type *given = mica_op_operand_count(op) ? mica_value_type(mica_op_operand(op, 0)) : NULL;
  if (given == wanted)
    return true;
  return wanted ? MICA_OP_ERROR(op, "must return {}", wanted) : MICA_OP_ERROR(op, "must return nothing");
}

static uint32_t index_width(const mica_op *op, const mica_attr *attr) {
  (void)op, (void)attr;
  return 32;
}

static const mica_data_layout_interface data_layout = {MICA_IMPLEMENT_DATA_LAYOUT, .index_width = index_width};

static const mica_attr_def attrs[] = {
    {MICA_ATTR("shader.target", "Marks a module as a GPU's, so that an index has 32 bits in all its functions."),
     .interfaces = MICA_INTERFACES(&data_layout)},
    {0},
};

bool mica_shader_set_target(mica_op *module) {
  mica_context *context = mica_op_context(module);
  const mica_attr *target = context ? mica_attr_get(context, "shader.target", NULL, 0) : NULL;
  if (target)
    mica_op_set_attr(module, "shader.target", target);
  return target != NULL;
}

#define ENTRY                                                                                                          \
  .regions = "body: block", .traits = "function, isolated, allocation_scope", .verify = verify_entry,                  \
  .verify_late = verify_interface, .parse = mica_parse_function, .print = mica_print_function,                         \
  .interfaces = MICA_INTERFACES(&data_layout)

static const mica_op_def ops[] = {
    {MICA_OP("shader.vertex", "An entry point that runs for each vertex."),
     .description = "It takes primitive structs and resources, and returns a primitive struct.", ENTRY},
    {MICA_OP("shader.fragment", "An entry point that runs for each fragment."),
     .description = "It takes one primitive struct and any resources, and returns a primitive struct.", ENTRY},
    {MICA_OP("shader.compute", "An entry point that runs for each thread of a dispatch."),
     .description = "It takes resources, and returns nothing.", .attributes = "workgroup_size: dense_array<i32>",
     ENTRY},
    {MICA_OP("shader.return", "Ends an entry point, with its outputs."), .operands = "value?: any",
     .traits = "pure, terminator, return, parent(shader.vertex, shader.fragment, shader.compute)",
     .format = "attr-dict ($value^ `:` type($value))?", .verify = verify_return},
    {0},
};

const mica_dialect_def shader_entry_part = {MICA_DIALECT_PART, .ops = ops, .attrs = attrs};
