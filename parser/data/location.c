// Locations: `loc(...)` as an attribute, and after ops and arguments.
#include "data/data.h"

#include "lex/mention.h"

static bool parse_loc(mica_parser *parser, mica_loc *loc);

// Returns anything but NULL if it succeeds.
static const mica_attr *parse_loc_into(mica_parser *parser, const void *loc) {
  return parse_loc(parser, (mica_loc *)loc) ? parser->file : NULL;
}

static bool parse_inner_loc(mica_parser *parser, mica_loc *loc) {
  return parse_nested(parser, parse_loc_into, loc) != NULL;
}

static bool parse_coordinate(mica_parser *parser, const char *what, uint32_t *coordinate) {
  uint64_t value = 0;
  const bool parsed = parse_count(parser, what, UINT32_MAX, &value);
  *coordinate = (uint32_t)value;
  return parsed;
}

// `line`, `line:column`, `line:column to :column` or `line:column to line:column`
static bool parse_span(mica_parser *parser, const mica_attr *file, mica_loc *loc) {
  mica_span span = {.file = file};
  if (!parse_coordinate(parser, "a line number", &span.line))
    return false;
  const bool has_column = accept(parser, ':');
  if (has_column && !parse_coordinate(parser, "a column number", &span.column))
    return false;
  if (!has_column || !accept_token(parser, MICA_STR("to"))) {
    *loc = mica_loc_file(file, span.line, span.column);
    return true;
  }
  span.end_line = span.line;
  if ((peek(parser) != ':' && !parse_coordinate(parser, "a line number", &span.end_line)) || !expect(parser, ':') ||
      !parse_coordinate(parser, "a column number", &span.end_column))
    return false;
  *loc = mica_loc_span(&span);
  return true;
}

static bool parse_file_or_name(mica_parser *parser, mica_loc *loc) {
  mica_str text;
  if (!parse_text(parser, &text))
    return false;
  const bool is_repeated = parser->last_loc_name && mica_str_equal(text, attr_str(parser->last_loc_name));
  const mica_attr *name = parser->last_loc_name =
      is_repeated ? parser->last_loc_name : mica_attr_string(parser->context, text);
  if (name && accept(parser, ':'))
    return parse_span(parser, name, loc);
  mica_loc named = MICA_LOC_UNKNOWN;
  if (!name || (accept(parser, '(') && !(parse_inner_loc(parser, &named) && expect(parser, ')'))))
    return false;
  *loc = mica_loc_name(name, named);
  return *loc != MICA_LOC_UNKNOWN;
}

static bool parse_call_site(mica_parser *parser, mica_loc *loc) {
  mica_loc callee, caller;
  if (!expect(parser, '(') || !parse_inner_loc(parser, &callee) || !expect_token(parser, MICA_STR("at")) ||
      !parse_inner_loc(parser, &caller) || !expect(parser, ')'))
    return false;
  *loc = mica_loc_call_site(parser->context, callee, caller);
  return *loc != MICA_LOC_UNKNOWN;
}

static bool attr_to_loc(mica_parser *parser, place where, const mica_attr *attr, mica_loc *loc) {
  *loc = mica_attr_as_loc(attr);
  return attr &&
         (attr->kind == MICA_ATTR_LOCATION || FAIL_AT(parser, where, "expected a location, but this is {}", attr));
}

// An alias gives the attribute with no search for it.
static const mica_attr *parse_part(mica_parser *parser, mica_loc *loc) {
  const place where = here(parser);
  if (peek(parser) != '#')
    return parse_inner_loc(parser, loc) ? mica_loc_as_attr(parser->context, *loc) : NULL;
  const mica_attr *part = mica_parse_attr(parser);
  return attr_to_loc(parser, where, part, loc) ? part : NULL;
}

static bool parse_fused(mica_parser *parser, mica_loc *loc) {
  size_t count, base = parser->attrs.count;
  const mica_attr *metadata = NULL;
  bool is_known = false;
  if ((accept(parser, '<') && !((metadata = mica_parse_attr(parser)) && expect(parser, '>'))) || !expect(parser, '['))
    return false;
  for (bool more = peek(parser) != ']'; more; more = accept(parser, ',')) {
    if (!push_attr(parser, parse_part(parser, loc)))
      return false;
    is_known |= *loc != MICA_LOC_UNKNOWN;
  }
  const mica_attr *const *parts = pop_attrs(parser, base, &count);
  *loc = loc_fuse_attrs(parser->context, parts, count, metadata);
  return expect(parser, ']') && (*loc != MICA_LOC_UNKNOWN || !(is_known || metadata));
}

static bool parse_loc(mica_parser *parser, mica_loc *loc) {
  const place where = here(parser);
  *loc = MICA_LOC_UNKNOWN;
  const bool parsed = peek(parser) == '"'   ? parse_file_or_name(parser, loc)
                      : peek(parser) == '#' ? attr_to_loc(parser, where, mica_parse_attr(parser), loc)
                      : accept_token(parser, MICA_STR("callsite")) ? parse_call_site(parser, loc)
                      : accept_token(parser, MICA_STR("fused"))
                          ? parse_fused(parser, loc)
                          : accept_token(parser, MICA_STR("unknown")) || fail_expecting(parser, "a location");
  return made(parser, where, parsed ? loc : NULL) != NULL;
}

static bool parse_opening(mica_parser *parser) {
  advance(parser, parser->cursor.at + strlen("loc"));
  return expect(parser, '(');
}

const mica_attr *parse_loc_attr(mica_parser *parser, const void *unused) {
  (void)unused;
  mica_loc loc;
  return parse_opening(parser) && parse_loc(parser, &loc) && expect(parser, ')')
             ? mica_loc_as_attr(parser->context, loc)
             : NULL;
}

// Trailing locations

// Takes an alias if it is next and is not yet defined.
static bool accept_late_alias(mica_parser *parser, late_alias *late) {
  late->sigil = NULL;
  if (peek(parser) != '#')
    return false;
  const mica_str name = str_between(parser->cursor.at, scan_alias(parser, parser->cursor.at, &late->key));
  const alias *defined = find_alias(parser, late->key);
  if ((defined && defined->meaning) || memchr(name.data, '.', name.size))
    return false;
  late->sigil = name.data;
  late->where = here(parser);
  if (is_heard(parser))
    mention_alias(parser, name, false);
  take(parser, name);
  return true;
}

bool parse_trailing_loc(mica_parser *parser, trailing_loc *trailing) {
  return parse_opening(parser) && (accept_late_alias(parser, &trailing->late) || parse_loc(parser, &trailing->loc)) &&
         expect(parser, ')');
}

void store_trailing_loc(mica_parser *parser, const trailing_loc *trailing, mica_loc *target) {
  if (trailing->late.sigil)
    VECTOR_PUSH(parser->context, parser->late_locs, (late_loc){target, trailing->late});
  else
    *target = trailing->loc;
}

bool resolve_late_locs(mica_parser *parser) {
  for (size_t i = 0; i < parser->late_locs.count; i++) {
    const late_alias *late = &parser->late_locs.items[i].late;
    const alias *defined = find_alias(parser, late->key);
    if (!defined || !defined->meaning)
      return FAIL_AT(parser, late->where, "the alias {} is never defined", name_at(late->sigil));
    if (!attr_to_loc(parser, late->where, defined->meaning, parser->late_locs.items[i].target))
      return false;
  }
  return true;
}
