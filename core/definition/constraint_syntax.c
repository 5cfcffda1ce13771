// What constraints on types and on attributes share: `|`, `&`, parentheses, predicates and dialects' own names.
#include "definition/constraint_syntax.h"

#include "definition/schema.h"

#include <string.h>

enum { NESTING_LIMIT = 100 };

constraint *syntax_node(const table_reader *reader, constraint_form form, const constraint *inner,
                        const constraint *other) {
  constraint *made = MICA_NEW(reader->arena, constraint, 1);
  made->form = (uint8_t)form;
  made->inner = inner;
  made->other = other;
  made->variables = (uint16_t)((inner ? inner->variables : 0) | (other ? other->variables : 0));
  return made;
}

// Sets the text of a constraint that was read from `start`, unless it has one.
static constraint *spelled(const table_reader *reader, constraint *made, const char *start) {
  if (made && !made->text.data) {
    start += strspn(start, " \t\n");
    made->text = (mica_str){start, (size_t)(reader->next - start)};
    while (made->text.size && strchr(" \t\n", start[made->text.size - 1]))
      made->text.size--;
  }
  return made;
}

static constraint *read_chain(table_reader *reader, operand_reader read_operand, constraint_form form) {
  const char *start = reader->next;
  constraint *chain = NULL;
  do {
    const char *operand_start = reader->next;
    constraint *operand = form == FORM_EITHER ? read_chain(reader, read_operand, FORM_BOTH) : read_operand(reader);
    if (!spelled(reader, operand, operand_start))
      return NULL;
    chain = chain ? spelled(reader, syntax_node(reader, form, chain, operand), start) : operand;
  } while (reader_accept(reader, form == FORM_EITHER ? '|' : '&'));
  return chain;
}

constraint *syntax_alternatives(table_reader *reader, operand_reader read_operand) {
  if (reader->depth == NESTING_LIMIT)
    return MISTAKE(reader, "constraints nest more than {} deep", NESTING_LIMIT), NULL;
  reader->depth++;
  constraint *made = read_chain(reader, read_operand, FORM_EITHER);
  reader->depth--;
  return made;
}

constraint *syntax_enclosed(table_reader *reader, operand_reader read_operand, char closing) {
  constraint *made = syntax_alternatives(reader, read_operand);
  return made && reader_expect(reader, closing) ? made : NULL;
}

static const constraint *read_bound(table_reader *reader, const mica_predicate_def *predicate,
                                    operand_reader read_operand) {
  const char *resume = reader->next;
  reader->next = predicate->bound;
  const constraint *bound = syntax_alternatives(reader, read_operand);
  if (bound && !reader_peek(reader, 0))
    return MISTAKE(reader, "expected one constraint as the bound of '@{}'", predicate->name), NULL;
  reader->next = resume;
  return bound;
}

constraint *syntax_predicate(table_reader *reader, operand_reader read_operand) {
  const mica_str name = reader_word(reader);
  const mica_predicate_def *predicate = dialect_find_predicate(reader->dialect, reader->owner, name);
  if (!predicate || (!predicate->holds && !predicate->bound))
    return reader_fail_unknown(reader, "predicate", name, NULL), NULL;
  constraint *made = syntax_node(reader, FORM_PREDICATE, NULL, NULL);
  made->predicate = predicate;
  if (!predicate->bound)
    return made;
  made->text = name;
  const constraint *bound = read_bound(reader, predicate, read_operand);
  return bound ? syntax_node(reader, FORM_BOTH, bound, made) : NULL;
}

constraint *syntax_schema(const table_reader *reader, name_space space, mica_str name) {
  const bool is_type = space == SPACE_TYPE;
  if (!schema_exists(reader->context, is_type, name))
    return reader_fail_unknown(reader, is_type ? "type" : "attribute constraint", name,
                               definition_nearest(reader->context, space, name)),
           NULL;
  constraint *made = syntax_node(reader, FORM_SCHEMA, NULL, NULL);
  made->schema = schema_get(reader->context, is_type, name, reader->loc);
  return made->schema ? made : NULL;
}
