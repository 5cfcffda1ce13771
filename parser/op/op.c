// One op: the names of its results, its own name, the choice of syntax, and its location.
#include "op/op.h"

#include "ir/links.h"
#include "lex/mention.h"
#include "lex/phrase.h"

enum { FEW_PROPERTIES = 8 };

bool fail_in_draft(mica_parser *parser, const char *message, const mica_part *arguments, size_t count) {
  const op_draft *draft = parser->draft;
  mica_diagnostic *error =
      MICA_DIAGNOSTIC(parser->context, MICA_ERROR, loc_of(parser, draft->where), "'{}' ", draft->kind->name);
  mica_diagnostic_append(error, message, arguments, count);
  return mica_diagnostic_emit(error);
}

// Results

// It is read in place, since a processor stalls on copying a struct that it has just filled field by field.
static bool push_result_group(mica_parser *parser, size_t *named) {
  VECTOR_RESERVE(parser->context, parser->results, 1);
  result_group *group = &parser->results.items[parser->results.count];
  uint64_t count = 1;
  if (!parse_value_name(parser, group) ||
      (accept(parser, ':') && !parse_count(parser, "a number of results", INT32_MAX, &count)))
    return false;
  group->count = (uint32_t)count;
  group->end = *named += count;
  parser->results.count++;
  return count || FAIL_AT(parser, group->where, "a name must stand for at least one result");
}

static bool push_result_groups(mica_parser *parser) {
  size_t named = 0;
  do {
    if (!push_result_group(parser, &named))
      return false;
  } while (accept(parser, ','));
  return expect(parser, '=');
}

static bool define_results(mica_parser *parser, mica_op *op, size_t base) {
  const result_group *groups = parser->results.items + base;
  const size_t group_count = parser->results.count - base;
  const size_t named = group_count ? groups[group_count - 1].end : 0;
  if (UNLIKELY(named && named != op_result_count(op)))
    return FAIL_AT(parser, groups->where, "'{}' has {} result{} here, but there are names for {}", op->kind->name,
                   op_result_count(op), mica_plural(op_result_count(op)), named);
  for (size_t i = 0, first = 0; i < group_count; first += groups[i++].count)
    if (!define_values(parser, &groups[i], op_result(op, first)))
      return false;
  parser->results.count = base;
  return true;
}

// Names

static NOINLINE const mica_op_kind *parse_generic_name(mica_parser *parser) {
  const place where = here(parser);
  mica_str name;
  if (!parse_text(parser, &name))
    return NULL;
  if (!name.size || memchr(name.data, 0, name.size))
    return FAIL_AT(parser, where, "an op's name cannot be empty or hold a zero byte"), NULL;
  return op_kind_get(parser->context, name, loc_of(parser, where));
}

static mica_str with_default_dialect(mica_parser *parser, mica_str name) {
  const mica_str dialect = parser->default_dialect;
  if (!dialect.size || memchr(name.data, '.', name.size))
    return name;
  char *full = memcpy(arena_take(parser->scratch, dialect.size + 1 + name.size), dialect.data, dialect.size);
  full[dialect.size] = '.';
  memcpy(full + dialect.size + 1, name.data, name.size);
  return (mica_str){full, dialect.size + 1 + name.size};
}

static NOINLINE const mica_op_kind *parse_custom_name(mica_parser *parser) {
  const mica_str name = peek_word(parser);
  if (!name.size)
    return fail_expecting(parser, "an op"), NULL;
  const mica_op_kind *kind = op_kind_get(parser->context, with_default_dialect(parser, name), mica_parser_loc(parser));
  if (kind && !kind->format && !kind->def.parse) {
    FAIL(parser, "{} '{}', so it can only be written in the generic form, with its name in quotes",
         kind_has(kind, MICA_TRAIT_UNREGISTERED) ? "no registered dialect defines" : "there is no custom syntax for",
         name);
    return NULL;
  }
  if (kind && !may_read_syntax(parser, kind->dialect))
    return NULL;
  take(parser, name);
  return kind;
}

// White space ends a name, and so does the parenthesis after a generic one.
static inline uint64_t mark_name_end(uint64_t bytes) {
  return mark_below(bytes, ' ' + 1) | mark_equal(bytes, '(');
}

// A name with no dialect is kept along with the default one that completed it.
static const mica_op_kind *parse_name(mica_parser *parser, bool is_generic) {
  phrase_search search;
  const phrase *known = phrase_find(parser, mark_name_end, MANY_PHRASES, &search);
  if (LIKELY(known && (!known->detail || known->detail == parser->default_dialect.data))) {
    advance(parser, search.last);
    return known->meaning;
  }
  const mica_op_kind *kind = is_generic ? parse_generic_name(parser) : parse_custom_name(parser);
  const bool is_short = kind && !is_generic && kind->name.size != (size_t)(parser->cursor.last_end - search.start);
  if (kind)
    phrase_keep(parser, &search, search.last, kind, is_short ? parser->default_dialect.data : NULL);
  return kind;
}

// The op

static mica_op *parse_custom_op(mica_parser *parser) {
  const mica_op_kind *kind = parser->draft->kind;
  const mica_str outer_dialect = parser->default_dialect;
  void *const outer_data = parser->user_data;
  parser->default_dialect = kind->default_dialect;
  parser->user_data = kind->def.user_data;
  const bool parsed = kind->def.parse ? kind->def.parse(parser) : run_op_format(parser);
  parser->default_dialect = outer_dialect;
  parser->user_data = outer_data;
  return parsed && !parser->draft->is_misused ? assemble_op(parser) : NULL;
}

static mica_op *parse_named_op(mica_parser *parser, size_t first_result) {
  const char *const name = parser->cursor.at;
  const bool is_generic = *name == '"';
  op_draft *const outer = parser->draft;
  op_draft draft = {.where = here(parser),
                    .first_part = parser->parts.count,
                    .first_entry = parser->entries.count,
                    .first_result = first_result};
  if (!(draft.kind = parse_name(parser, is_generic)))
    return NULL;
  if (is_heard(parser))
    mention_op_name(parser, name, draft.kind);
  draft.last_argument = &draft.arguments;
  const size_t slots = kind_discardable_slot(draft.kind);
  const mica_attr *few[FEW_PROPERTIES] = {0};
  draft.properties = LIKELY(slots <= FEW_PROPERTIES) ? few : MICA_NEW(parser->scratch, const mica_attr *, slots);
  parser->draft = &draft;
  mica_op *op = is_generic ? parse_generic_op(parser) : parse_custom_op(parser);
  parser->draft = outer;
  if (is_heard(parser))
    mention_op(parser, parser->results.count > first_result ? parser->results.items[first_result].text : name, op);
  if (UNLIKELY(!op))
    abandon_parts(parser, draft.first_part);
  parser->parts.count = draft.first_part;
  return op;
}

static NOINLINE bool parse_op_loc(mica_parser *parser, mica_op *op) {
  trailing_loc trailing;
  if (!parse_trailing_loc(parser, &trailing))
    return false;
  store_trailing_loc(parser, &trailing, &op->loc);
  return true;
}

bool parse_op(mica_parser *parser, mica_block *block) {
  const mica_mark mark = arena_mark(parser->scratch);
  const size_t first_group = parser->results.count;
  if (context_is_halted(parser->context) || (peek(parser) == '%' && !push_result_groups(parser)))
    return false;
  mica_op *op = parse_named_op(parser, first_group);
  if (!op)
    return false;
  op_list_link(op, block, NULL);
  if (is_loc_next(parser) && !parse_op_loc(parser, op))
    return false;
  arena_rewind(parser->scratch, mark);
  release_passed_text(parser);
  phrases_adapt(parser);
  return define_results(parser, op, first_group);
}
