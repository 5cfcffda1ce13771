// LLVM's types, and the classes of them that ops ask for.
#include "parts.h"

#include <string.h>

enum { ARRAY_COUNT, ARRAY_ELEMENT };
enum { STRUCT_NAME, STRUCT_MEMBERS, STRUCT_PACKED };
enum { FUNCTION_SIGNATURE, FUNCTION_VARIADIC };

// A parameter of a type, or NULL if the type is not of that name.
static const mica_attr *parameter(const mica_type *type, const char *name, size_t index) {
  return mica_type_is(type, name) ? mica_attr_child(mica_type_as_attr(type), index) : NULL;
}

const mica_type *mica_llvm_type_pointer(mica_context *context, uint32_t address_space) {
  const mica_attr *space = mica_attr_int(mica_type_integer(context, 32, MICA_UNSIGNED), address_space);
  return mica_type_get(context, "llvm.ptr", &space, 1);
}

uint32_t mica_llvm_address_space(const mica_type *pointer) {
  return (uint32_t)mica_attr_int_value(parameter(pointer, "llvm.ptr", 0));
}

// Aggregates

const mica_type *mica_llvm_type_array(const mica_type *element, uint64_t count) {
  if (!element)
    return NULL;
  mica_context *context = mica_type_context(element);
  const mica_attr *parameters[] = {mica_attr_int(mica_type_integer(context, 64, MICA_UNSIGNED), (int64_t)count),
                                   mica_type_as_attr(element)};
  return mica_type_get(context, "llvm.array", parameters, MICA_COUNT(parameters));
}

const mica_type *mica_llvm_type_struct(mica_context *context, const mica_type *const *members, size_t count,
                                       bool is_packed) {
  const mica_attr *parameters[] = {NULL, mica_attr_array(context, (const mica_attr *const *)members, count),
                                   is_packed ? mica_attr_unit(context) : NULL};
  return parameters[STRUCT_MEMBERS] ? mica_type_get(context, "llvm.struct", parameters, MICA_COUNT(parameters)) : NULL;
}

const mica_type *mica_llvm_type_identified_struct(mica_context *context, mica_str name) {
  const mica_attr *parameters[] = {mica_attr_string(context, name), NULL, NULL};
  return mica_type_get(context, "llvm.struct", parameters, MICA_COUNT(parameters));
}

const mica_attr *mica_llvm_struct_name(const mica_type *type) {
  return parameter(type, "llvm.struct", STRUCT_NAME);
}

static const mica_attr *body_parameter(const mica_type *type, size_t index) {
  if (!mica_type_is(type, "llvm.struct"))
    return NULL;
  const bool is_identified = mica_attr_child(mica_type_as_attr(type), STRUCT_NAME);
  return is_identified ? parameter(mica_attr_as_type(mica_type_body(type)), "llvm.struct", index)
                       : mica_attr_child(mica_type_as_attr(type), index);
}

bool mica_llvm_struct_is_packed(const mica_type *type) {
  return body_parameter(type, STRUCT_PACKED) != NULL;
}

bool mica_llvm_struct_is_opaque(const mica_type *type) {
  return mica_llvm_struct_name(type) && !body_parameter(type, STRUCT_MEMBERS);
}

uint64_t mica_llvm_member_count(const mica_type *aggregate) {
  const mica_attr *count = parameter(aggregate, "llvm.array", ARRAY_COUNT);
  return count ? (uint64_t)mica_attr_int_value(count)
               : mica_attr_child_count(body_parameter(aggregate, STRUCT_MEMBERS));
}

const mica_type *mica_llvm_member(const mica_type *aggregate, uint64_t index) {
  const mica_attr *members = body_parameter(aggregate, STRUCT_MEMBERS);
  return mica_attr_as_type(index < mica_attr_child_count(members) ? mica_attr_child(members, index)
                                                                  : parameter(aggregate, "llvm.array", ARRAY_ELEMENT));
}

static bool verify_member(const mica_type *type, mica_loc loc) {
  static const char *const refused[] = {"llvm.void", "llvm.func", "llvm.label", "llvm.metadata", "llvm.token"};
  const bool is_usual = mica_type_kind_of(type) != MICA_TYPE_DIALECT || llvm_is_pointer(type);
  for (size_t i = 0; !is_usual && i < MICA_COUNT(refused); i++)
    if (mica_type_is(type, refused[i]))
      return MICA_ERROR_AT(mica_type_context(type), loc, "an array or struct cannot hold {}", type);
  return true;
}

static bool verify_array(const mica_attr *attr, mica_loc loc) {
  return verify_member(mica_attr_as_type(mica_attr_child(attr, ARRAY_ELEMENT)), loc);
}

static bool verify_struct(const mica_attr *attr, mica_loc loc) {
  const mica_attr *members = mica_attr_child(attr, STRUCT_MEMBERS);
  if (mica_attr_child(attr, STRUCT_NAME) ? members || mica_attr_child(attr, STRUCT_PACKED) : !members)
    return MICA_ERROR_AT(mica_attr_context(attr), loc, "a struct is made from a name, or else from members");
  for (size_t i = 0; i < mica_attr_child_count(members); i++)
    if (!verify_member(mica_attr_as_type(mica_attr_child(members, i)), loc))
      return false;
  return true;
}

// Functions

const mica_type *mica_llvm_type_function(const mica_type *signature, bool is_variadic) {
  if (!signature)
    return NULL;
  mica_context *context = mica_type_context(signature);
  if (mica_type_result_count(signature) == 1 && mica_type_is(mica_type_results(signature)[0], "llvm.void"))
    signature = mica_type_function(context, mica_type_inputs(signature), mica_type_input_count(signature), NULL, 0);
  const mica_attr *parameters[] = {mica_type_as_attr(signature), is_variadic ? mica_attr_unit(context) : NULL};
  return mica_type_get(context, "llvm.func", parameters, MICA_COUNT(parameters));
}

const mica_type *mica_llvm_signature(const mica_type *function) {
  return mica_attr_as_type(parameter(function, "llvm.func", FUNCTION_SIGNATURE));
}

bool mica_llvm_is_variadic(const mica_type *function) {
  return parameter(function, "llvm.func", FUNCTION_VARIADIC) != NULL;
}

static bool verify_function(const mica_attr *attr, mica_loc loc) {
  mica_context *context = mica_attr_context(attr);
  const mica_type *signature = mica_attr_as_type(mica_attr_child(attr, FUNCTION_SIGNATURE));
  if (mica_type_result_count(signature) > 1)
    return MICA_ERROR_AT(context, loc, "a function of LLVM's has at most one result");
  const mica_type *result = mica_type_result_count(signature) ? mica_type_results(signature)[0] : NULL;
  if (mica_type_is(result, "llvm.func") || mica_type_is(result, "llvm.label") || mica_type_is(result, "llvm.metadata"))
    return MICA_ERROR_AT(context, loc, "a function cannot return {}", result);
  for (size_t i = 0; i < mica_type_input_count(signature); i++) {
    const mica_type *input = mica_type_inputs(signature)[i];
    if (mica_type_is(input, "llvm.func") || mica_type_is(input, "llvm.void"))
      return MICA_ERROR_AT(context, loc, "a function cannot take {}", input);
  }
  return true;
}

static const mica_attr_def types[] = {
    {MICA_TYPE("llvm.ptr", "An address."), .parameters = "address_space: ui32 = 0",
     .format = "(`<` $address_space^ `>`)?"},
    {MICA_TYPE("llvm.array", "A fixed number of elements."), .parameters = "count: ui64, element: type",
     .format = "`<` $count `x` custom<ShortType>($element) `>`", .verify = verify_array},
    {MICA_TYPE("llvm.struct", "Members of any types."),
     .description = "A literal struct is `<(i32, ptr)>` or `<packed (i8, i32)>`. An identified one is "
                    "`<\"name\", (i32, ptr)>` or `<\"name\", opaque>`, and `<\"name\">` inside its own body.",
     .parameters = "name?: string, members?: array<type>, packed?: unit", .verify = verify_struct,
     .parse = llvm_parse_struct, .print = llvm_print_struct},
    {MICA_TYPE("llvm.func", "A function's result and parameters, as in `<i32 (ptr, ...)>`."),
     .parameters = "signature: type<function>, variadic?: unit", .verify = verify_function,
     .parse = llvm_parse_function_type, .print = llvm_print_function_type},
    {MICA_TYPE("llvm.target", "A type that only one target knows, as in `<\"name\", i32, 4>`."),
     .parameters = "name: string, types: array<type>, integers: array<ui32>", .parse = llvm_parse_target,
     .print = llvm_print_target},
    {MICA_TYPE("llvm.void", "The result of a function that has none.")},
    {MICA_TYPE("llvm.token", "A value whose origin must stay in sight, so that it is never stored or merged.")},
    {MICA_TYPE("llvm.label", "A block.")},
    {MICA_TYPE("llvm.metadata", "Metadata as an operand.")},
    {MICA_TYPE("llvm.ppc_fp128", "PowerPC's pair of doubles.")},
    {MICA_TYPE("llvm.x86_amx", "A tile register of x86.")},
    {0},
};

// Classes of types

bool llvm_is_float(const mica_type *type) {
  switch (mica_type_float_format(type)) {
  case MICA_FLOAT_BF16:
  case MICA_FLOAT_F16:
  case MICA_FLOAT_F32:
  case MICA_FLOAT_F64:
  case MICA_FLOAT_F80:
  case MICA_FLOAT_F128:
    return true;
  default:
    return mica_type_is(type, "llvm.ppc_fp128");
  }
}

bool llvm_is_vector(const mica_type *type) {
  const mica_type *element = mica_type_element(type);
  return mica_type_kind_of(type) == MICA_TYPE_VECTOR && mica_type_rank(type) == 1 &&
         (llvm_is_integer(element) || llvm_is_float(element) || llvm_is_pointer(element));
}

bool llvm_is_aggregate(const mica_type *type) {
  return mica_type_is(type, "llvm.struct") || mica_type_is(type, "llvm.array");
}

static bool is_own(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_DIALECT && strncmp(mica_type_name(type), "llvm.", 5) == 0;
}

bool llvm_is_type(const mica_type *type) {
  return llvm_is_integer(type) || llvm_is_float(type) || is_own(type) ||
         (mica_type_kind_of(type) == MICA_TYPE_VECTOR && mica_type_rank(type) == 1);
}

// A worklist, since identified structs may nest to any depth and in circles.
static bool holds_only_compatible(const mica_type *root, mica_arena *arena) {
  mica_map *seen = mica_map_create(arena);
  mica_list *waiting = mica_list_create(arena);
  for (const mica_attr *next = mica_type_as_attr(root); next; next = mica_list_pop(waiting)) {
    const mica_type *type = mica_attr_as_type(next);
    if (type && !llvm_is_type(type))
      return false;
    if (!mica_attr_child_count(next) || mica_attr_kind_of(next) == MICA_ATTR_INTEGER || mica_map_set(seen, next, next))
      continue;
    const mica_attr *whole = mica_llvm_signature(type) ? mica_type_as_attr(mica_llvm_signature(type)) : next;
    for (size_t i = 0; i < mica_attr_child_count(whole); i++)
      if (mica_attr_child(whole, i))
        mica_list_push(waiting, mica_attr_child(whole, i));
    if (mica_type_body(type))
      mica_list_push(waiting, mica_type_body(type));
  }
  return true;
}

bool mica_llvm_type_is_compatible(const mica_type *type) {
  if (!type || !mica_attr_child_count(mica_type_as_attr(type)) || llvm_is_pointer(type))
    return llvm_is_type(type);
  mica_arena *scratch = mica_context_scratch(mica_type_context(type));
  const mica_mark mark = mica_arena_mark(scratch);
  const bool is_compatible = holds_only_compatible(type, scratch);
  mica_arena_rewind(scratch, mark);
  return is_compatible;
}

static bool is_bool(const mica_type *type) {
  return mica_type_is_int(type, 1);
}

// Which of a target's types can be in memory is LLVM's to say.
bool llvm_target_has_zero(const mica_type *type) {
  return strncmp(mica_attr_string_value(mica_type_parameter(type, "name")).data, "spirv.", 6) == 0;
}

bool llvm_is_sized(const mica_type *type) {
  if (llvm_is_integer(type) || llvm_is_pointer(type))
    return true;
  if (mica_type_is(type, "llvm.target"))
    return llvm_target_has_zero(type) ||
           mica_str_is(mica_attr_string_value(mica_type_parameter(type, "name")), "aarch64.svcount");
  return llvm_is_type(type) && !mica_type_is(type, "llvm.void") && !mica_type_is(type, "llvm.func") &&
         !mica_llvm_struct_is_opaque(type);
}

typedef struct type_class {
  bool (*holds)(const mica_type *type);
  bool admits_vectors;
} type_class;

static bool is_in_class(const mica_attr *attr, void *user_data) {
  const type_class *class = user_data;
  const mica_type *type = mica_attr_as_type(attr);
  return class->holds(class->admits_vectors && llvm_is_vector(type) ? mica_type_element(type) : type);
}

#define CLASS(...)                                                                                                     \
  .holds = is_in_class, .user_data = (void *)&(const type_class) {                                                     \
    .holds = __VA_ARGS__                                                                                               \
  }
#define OR_VECTOR(test) CLASS(test, .admits_vectors = true)

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("type", "a type that LLVM has"), CLASS(llvm_is_type)},
    {MICA_PREDICATE("sized", "a type of LLVM's that has a size"), CLASS(llvm_is_sized)},
    {MICA_PREDICATE("float", "a float that LLVM has"), CLASS(llvm_is_float)},
    {MICA_PREDICATE("vector", "a vector of rank one, of integers, floats or pointers"), CLASS(llvm_is_vector)},
    {MICA_PREDICATE("aggregate", "an array or struct"), CLASS(llvm_is_aggregate)},
    {MICA_PREDICATE("bools", "an i1, or a vector of rank one of them"), OR_VECTOR(is_bool)},
    {MICA_PREDICATE("integers", "a signless integer, or a vector of rank one of them"), OR_VECTOR(llvm_is_integer)},
    {MICA_PREDICATE("floats", "a float that LLVM has, or a vector of rank one of them"), OR_VECTOR(llvm_is_float)},
    {MICA_PREDICATE("pointers", "a pointer, or a vector of rank one of them"), OR_VECTOR(llvm_is_pointer)},
    {0},
};

const mica_dialect_def llvm_types_part = {MICA_DIALECT_PART, .types = types, .predicates = predicates,
                                          .directives = llvm_type_directives, .gives_way = true};
