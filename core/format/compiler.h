// What the steps of compiling a format share: reading it, checking it as a whole, and placing its spaces.
#ifndef MICA_FORMAT_COMPILER_H
#define MICA_FORMAT_COMPILER_H

#include "format/format.h"

// The ways in which a format can show a field.
typedef enum binding { BINDS_VALUE, BINDS_TYPE, BINDING_COUNT } binding;

typedef struct format_compiler {
  mica_context *context;
  const char *name;         // Of the op, type or attribute.
  const mica_op_kind *kind; // NULL for a type or attribute.
  const mica_dialect *dialect;
  mica_arena *arena; // Lasts until the format is compiled.
  field_list fields[FIELD_ROLES];

  const char *text, *next;
  format_element *elements; // With room for as many as the text can make.
  uint32_t count;
  uint32_t depth;

  bool *is_bound[BINDING_COUNT][FIELD_ROLES]; // For each field.
  bool has_all[BINDING_COUNT][FIELD_ROLES];   // Whether `operands`, `type(results)` and the like are used.
  bool has_attr_dict, has_prop_dict;
  const field *own_type; // An attribute's parameter `type`, which the format need not show.
} format_compiler;

static inline bool is_literal(const format_element *element, const char *token) {
  return element->kind == ELEMENT_LITERAL && mica_str_is(element->token, token);
}

static inline bool is_blank(const format_element *element) {
  return element->kind == ELEMENT_SPACE || element->kind == ELEMENT_NEWLINE;
}

// Whether it stands for all that the op has of one role, as `operands` and `type(results)` do.
static inline bool shows_whole_role(const format_element *element) {
  return !element->field && element->kind >= ELEMENT_OPERANDS && element->kind <= ELEMENT_SUCCESSORS;
}

// Where the format is, or the place that reading has got to, if the dialect can tell.
mica_loc format_loc(const format_compiler *compiler, bool is_at_next);
// Each reports a mistake in the format, the second with the place that reading has got to, and is false.
#define FORMAT_ERROR(compiler, ...) format_report(compiler, false, MICA_MESSAGE(__VA_ARGS__))
#define FORMAT_ERROR_HERE(compiler, ...) format_report(compiler, true, MICA_MESSAGE(__VA_ARGS__))
bool format_report(const format_compiler *compiler, bool show_place, const char *message, const mica_part *arguments,
                   size_t count);

// Turns the text into elements. This and the check return false after a diagnostic.
bool format_read(format_compiler *compiler);
// Checks that the elements show all that a parser needs, and can be read in only one way.
bool format_check(const format_compiler *compiler);
// Decides which elements have a space before them.
void format_place_spaces(format_compiler *compiler);
// Marks the elements that are glued, closed or keep their name, and warns if what the format prints could be misread.
void format_study_neighbours(const format_compiler *compiler);

// Appends an element with no children.
format_element *format_add(format_compiler *compiler, element_kind kind);
// Makes all that was added since `parent` its children.
void format_close(const format_compiler *compiler, format_element *parent);

// Whether an attribute field can only hold `unit`.
bool format_field_is_unit(const field *attribute);

// Appends the element that shows a field or its types, or with a NULL field all of `role`. Returns false after a
// diagnostic if that is shown already or, for a reference, not yet.
bool format_add_field(format_compiler *compiler, const field *shown, field_role role, binding way, bool is_reference);

#endif
