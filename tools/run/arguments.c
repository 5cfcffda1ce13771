// Every argument is first read as a constant. A scalar may come as an array of no dimensions, and a memref gets a copy
// on the heap, laid out as its type says.
#include "arguments.h"

#include "npy.h"

#include <mica/core.h>
#include <mica/parse.h>
#include <mica/print.h>

#include <ctype.h>
#include <string.h>

typedef struct argument {
  const mica_op *function;
  size_t index;
  const mica_type *type;
  const char *text;
} argument;

// Returns NULL. `cause` may be empty.
static const mica_attr *refuse(const argument *given, mica_str cause) {
  MICA_OP_ERROR(given->function, "takes {} as input {}, which '{}' is not{}{}", given->type, given->index, given->text,
                cause.size ? ": " : "", cause);
  return NULL;
}

// An integer may be written as signed or as unsigned.
static const mica_attr *read_number(const mica_type *type, const char *text) {
  const mica_flags both = MICA_FLAG_SIGNED_OVERFLOW | MICA_FLAG_UNSIGNED_OVERFLOW;
  const mica_float_format format = mica_type_float_format(type);
  mica_number number = {0};
  const mica_flags flags = format ? mica_float_parse(&number, format, mica_str_from(text))
                                  : mica_int_parse(&number, mica_type_width(type), mica_str_from(text));
  const bool is_read = !(flags & MICA_FLAG_INVALID) && (flags & both) != both;
  const mica_attr *value = is_read ? mica_attr_number(type, &number) : NULL;
  mica_number_clear(&number);
  return value;
}

// Reads `text : type`, or the text alone if `type` is NULL. On failure, the parser's reason is added to `cause`.
static const mica_attr *parse(const char *text, const mica_type *type, mica_context *context, mica_buffer *cause) {
  mica_arena *scratch = mica_context_scratch(context);
  const char *typed = type ? mica_arena_printf(scratch, "%s : %s", text, mica_type_text(type, scratch).data) : text;
  mica_capture *quiet = mica_capture_begin(context);
  const mica_attr *value = mica_attr_from_text(context, mica_str_from(typed));
  if (cause && mica_capture_first(quiet))
    mica_diagnostic_print(mica_capture_first(quiet), MICA_STYLE_MESSAGE, mica_write_buffer, cause);
  mica_capture_end(quiet, false);
  return value;
}

// What may stand before `: type` in the IR.
static const mica_attr *read_attribute(const mica_type *type, const char *text) {
  const mica_attr *value = parse(text, mica_type_is_int(type, 1) ? NULL : type, mica_type_context(type), NULL);
  return mica_attr_type(value) == type && mica_attr_kind_of(value) != MICA_ATTR_STRING ? value : NULL;
}

// The tensor whose sizes are the lengths of the first list at each depth. The parser checks the other lists.
static const mica_type *type_of_lists(const char *lists, const mica_type *element) {
  int64_t *shape = MICA_SCRATCH(mica_type_context(element), int64_t, strlen(lists));
  size_t rank = 0, parentheses = 0;
  for (; *lists == '['; lists += 1 + strspn(lists + 1, " \t\n"))
    shape[rank++] = 1;
  shape[rank - 1] = *lists != ']';
  for (size_t depth = rank, first = rank; *lists && first; lists++) {
    parentheses += (size_t)((*lists == '(') - (*lists == ')'));
    depth += (size_t)((*lists == '[') - (*lists == ']'));
    first = depth < first ? depth : first;
    if (*lists == ',' && !parentheses && depth == first)
      shape[first - 1]++;
  }
  return mica_type_tensor(element, shape, rank, NULL);
}

// The IR wants digits and a decimal point at the start of each float, which people leave out in `[1, .5, 2e3]`.
static const char *with_points(const char *text, mica_arena *arena) {
  static const char digits[] = "0123456789", separators[] = "[](), \t\n";
  mica_buffer *spelled = mica_buffer_create(arena);
  while (*text) {
    const int before = (int)strspn(text, separators), sign = text[before] == '-';
    const char *number = text + before + sign, *rest = number + strspn(number, digits);
    const char *missing = rest == number ? (*rest == '.' ? "0" : "") : (*rest == '.' || *rest == 'x' ? "" : ".0");
    const int after = (int)strcspn(rest, separators);
    mica_buffer_printf(spelled, "%.*s%s%.*s", (int)(rest - text), text, missing, after, rest);
    text = rest + after;
  }
  return mica_buffer_text(spelled).data;
}

static bool has_floats(const mica_type *element) {
  return mica_type_float_format(mica_type_kind_of(element) == MICA_TYPE_COMPLEX ? mica_type_element(element) : element);
}

// Elements, with or without `dense<...>` around them and a type after them.
static const mica_attr *read_elements(const argument *given) {
  mica_context *context = mica_type_context(given->type);
  const mica_type *element = mica_type_scalar(given->type), *type = NULL;
  const bool is_shaped = element != given->type;
  mica_str inside = mica_str_from(given->text);
  const bool is_bare = !text_take_prefix(&inside, "dense<") && !strpbrk(given->text, "<:");
  text_skip_blanks(&inside);
  if (!strchr(given->text, ':')) {
    if (*inside.data == '[')
      type = type_of_lists(inside.data, element);
    else if (!is_shaped || mica_type_element_count(given->type) != MICA_DYNAMIC)
      type = mica_type_tensor(element, mica_type_shape(given->type), is_shaped ? mica_type_rank(given->type) : 0, NULL);
    else
      return refuse(given, MICA_STR("it needs a shape, from brackets or from a type after a colon"));
  }
  mica_buffer *cause = mica_buffer_create(mica_context_scratch(context));
  const bool is_loose = is_bare && *given->text && has_floats(element);
  const char *text = is_loose ? with_points(given->text, mica_context_scratch(context)) : given->text;
  const char *literal = is_bare ? mica_arena_printf(mica_context_scratch(context), "dense<%s>", text) : text;
  const mica_attr *value = parse(literal, type, context, cause);
  return mica_type_is_shaped(mica_attr_type(value)) ? value : refuse(given, mica_buffer_text(cause));
}

// A path from the root, or a name with a suffix. Of literals, only attributes and symbols end in a dot and a word.
static bool names_file(const char *text) {
  const char *dot = strrchr(text, '.');
  size_t letters = 0;
  while (dot && isalpha((unsigned char)dot[1 + letters]))
    letters++;
  return *text == '/' || (letters > 1 && !dot[1 + letters] && !strchr("#@", *text));
}

// NULL after telling the user why.
static const mica_attr *read_constant(const argument *given) {
  const mica_type *type = given->type, *element = mica_type_scalar(type);
  if (names_file(given->text))
    return npy_can_hold(element) ? npy_read(given->text, element)
                                 : refuse(given, MICA_STR("NumPy has no dtype for such elements"));
  const mica_attr *value = mica_type_width(type) ? read_number(type, given->text) : NULL;
  if (value || (value = read_attribute(type, given->text)))
    return value;
  const bool may_have_elements = mica_type_kind_of(element) == MICA_TYPE_COMPLEX || mica_type_width(element);
  return may_have_elements && !mica_type_width(type) ? read_elements(given) : refuse(given, MICA_STR(""));
}

// Whether an array of the type `held` can be a value of the type `wanted`.
static bool fits(const mica_type *held, const mica_type *wanted) {
  const size_t rank = mica_type_is_shaped(wanted) ? mica_type_rank(wanted) : 0;
  bool agrees = mica_type_scalar(held) == mica_type_scalar(wanted);
  if (rank == MICA_UNRANKED)
    return agrees;
  agrees &= mica_type_rank(held) == rank;
  for (size_t i = 0; agrees && i < rank; i++)
    agrees = mica_type_shape(wanted)[i] == MICA_DYNAMIC || mica_type_shape(wanted)[i] == mica_type_shape(held)[i];
  return agrees;
}

static bool move_to_heap(mica_machine *machine, const mica_type *memref, mica_datum *datum) {
  const mica_array *contents = datum->as.array;
  mica_array *memory = mica_array_allocate(machine, memref, mica_array_shape(contents), mica_array_rank(contents), NULL,
                                           MICA_STORAGE_HEAP);
  for (uint64_t i = 0; memory && i < mica_array_count(contents); i++)
    if (!mica_array_get(contents, i, datum) || !mica_array_set(memory, i, datum))
      return false;
  *datum = (mica_datum){MICA_DATUM_ARRAY, .as.array = memory};
  return memory != NULL;
}

static bool read_argument(const argument *given, mica_machine *machine, mica_datum *datum) {
  const mica_attr *value = read_constant(given);
  const mica_type *held = mica_attr_type(value);
  if (value && held != given->type && !fits(held, given->type))
    return MICA_OP_ERROR(given->function, "takes {} as input {}, but '{}' holds {}", given->type, given->index,
                         given->text, held);
  if (!value || !mica_datum_set_constant(datum, machine, value))
    return false;
  if (datum->kind != MICA_DATUM_ARRAY)
    return true;
  if (mica_type_kind_of(given->type) == MICA_TYPE_MEMREF)
    return move_to_heap(machine, given->type, datum);
  return mica_type_is_shaped(given->type) || mica_array_get(datum->as.array, 0, datum);
}

bool arguments_read(const text_list *texts, mica_machine *machine, const mica_op *function, mica_datum *arguments) {
  const mica_type *signature = mica_op_function_type(function);
  const size_t count = mica_type_input_count(signature);
  if (texts->count != count)
    return MICA_OP_ERROR(function, "needs one --arg for each of its {} inputs, but was given {}", count, texts->count);
  for (size_t i = 0; i < count; i++)
    if (!read_argument(&(argument){function, i, mica_type_inputs(signature)[i], texts->items[i]}, machine,
                       &arguments[i]))
      return false;
  return true;
}
