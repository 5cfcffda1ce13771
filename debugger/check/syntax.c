// The probe of syntax. Text that is read back must print the same. A custom form may respell an attribute or leave out
// one that says nothing, as many of MLIR's do, but what it reads back as is also searched for anything that it has
// lost.
#include "check/draft.h"

#include <mica/parse.h>
#include <mica/print.h>

#include <string.h>

static mica_str text_of(checker *check, const mica_op *program, bool is_generic) {
  return mica_op_text(program, &(mica_print_options){MICA_PRINT_OPTIONS, .generic = is_generic, .verified = true},
                      check->work);
}

static mica_op *read_text(checker *check, mica_str text, mica_str *complaint) {
  mica_session *session = mica_context_session(check->context);
  const mica_source *source = mica_session_add_source(session, "<printed>", text, 1);
  mica_capture *capture = mica_capture_begin(check->context);
  mica_op *program = mica_parse_source(check->context, source);
  *complaint = capture_end_with_message(capture, check->work);
  mica_session_remove_source(session, source);
  return program;
}

mica_op *read_back(checker *check, const mica_op *program) {
  mica_str complaint;
  mica_op *copy = read_text(check, text_of(check, program, false), &complaint);
  if (!copy || checker_verify(check, copy, &complaint))
    return copy;
  mica_op_erase(copy);
  return NULL;
}

// Losses

bool says_nothing(const mica_attr *value) {
  const mica_attr_kind kind = mica_attr_kind_of(value);
  if (kind == MICA_ATTR_DENSE_ARRAY)
    return !mica_elements_count(value);
  bool is_empty = !value || kind == MICA_ATTR_ARRAY || kind == MICA_ATTR_DICTIONARY;
  for (size_t i = 0; is_empty && i < mica_attr_child_count(value); i++)
    is_empty = says_nothing(mica_attr_child(value, i));
  return is_empty;
}

static bool is_stated(const mica_op *op, const field *property) {
  const mica_attr *value = mica_op_property(op, property->index);
  return value != property->default_value && value != property->elided_value && !says_nothing(value);
}

static bool have_same_types(mica_value *const *values, mica_value *const *others, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (mica_value_type(values[i]) != mica_value_type(others[i]))
      return false;
  return true;
}

// What `op` has and its copy lacks, or NULL. A map that is written over its operands drops those that it does not use.
static const char *find_loss(const mica_op *op, const mica_op *copy) {
  if (!copy || copy->kind != op->kind)
    return "place";
  const field_list *properties = &op->kind->fields[FIELD_ATTR];
  bool has_map = false;
  for (const field *property = properties->items; property < properties->items + properties->count; property++) {
    has_map |= mica_attr_kind_of(mica_op_property(op, property->index)) == MICA_ATTR_AFFINE_MAP;
    if (is_stated(op, property) && !is_stated(copy, property))
      return property->name;
  }
  const size_t operands = mica_op_operand_count(op), results = mica_op_result_count(op);
  if (!has_map && (mica_op_operand_count(copy) != operands ||
                   !have_same_types(mica_op_operands(op), mica_op_operands(copy), operands)))
    return "operands";
  if (mica_op_result_count(copy) != results || !have_same_types(mica_op_results(op), mica_op_results(copy), results))
    return "results";
  return mica_dictionary_count(mica_op_discardable(copy)) < mica_dictionary_count(mica_op_discardable(op))
             ? "discardable attributes"
             : NULL;
}

static mica_str describe_loss(checker *check, const mica_op *program, const mica_op *copy) {
  for (const mica_op *op = program, *twin = copy; op; op = mica_op_walk_next(op, program, true)) {
    const char *lost = find_loss(op, twin);
    if (lost)
      return CHECKER_FORMAT(check, "'%s' loses its %s", mica_op_name(op), lost);
    twin = mica_op_walk_next(twin, copy, true);
  }
  return MICA_STR("");
}

// The round trip

// The line of `text` in which it parts from `other`.
static mica_str parting_line(checker *check, mica_str text, mica_str other) {
  size_t start = 0;
  for (size_t i = 0; i < text.size && i < other.size && text.data[i] == other.data[i]; i++)
    start = text.data[i] == '\n' ? i + 1 : start;
  start += strspn(text.data + start, " ");
  return mica_arena_copy(check->work, (mica_str){text.data + start, strcspn(text.data + start, "\n")});
}

// Empty if the copy is faithful.
static mica_str describe_change(checker *check, const mica_op *program, const mica_op *copy, mica_str text,
                                bool is_generic) {
  mica_str complaint;
  if (!checker_verify(check, copy, &complaint))
    return complaint;
  const mica_str again = text_of(check, copy, is_generic);
  return mica_str_equal(text, again) ? describe_loss(check, program, copy)
                                     : CHECKER_FORMAT(check, "`%s` becomes `%s`", parting_line(check, text, again).data,
                                                      parting_line(check, again, text).data);
}

static bool probe_form(checker *check, const mica_op *program, bool is_generic, finding *found) {
  const mica_str text = text_of(check, program, is_generic);
  mica_str detail;
  mica_op *copy = read_text(check, text, &detail);
  if (copy) {
    detail = describe_change(check, program, copy, text, is_generic);
    mica_op_erase(copy);
    if (!detail.size)
      return false;
  }
  const mica_str name = mica_str_from(check->subject);
  *found = (finding){CHECKER_FORMAT(check, "the %s form of '%s' %s", is_generic ? "generic" : "custom", check->subject,
                                    copy ? "reads back as something else" : "cannot be read back"),
                     mica_op_kind_exists(check->context, name)
                         ? checker_locate(mica_op_kind_get(check->context, name), "format")
                         : MICA_LOC_UNKNOWN,
                     detail, .directive = "flags: --verify-roundtrip", .is_generic = true};
  return true;
}

bool probe_syntax(checker *check, mica_op *program, finding *found) {
  return probe_form(check, program, true, found) || probe_form(check, program, false, found);
}
