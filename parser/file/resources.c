// The resource section has three levels of `key: value`: the sort of resource, its owner, and its name.
#include "file/resources.h"

#include "data/data.h"

#include <mica/elements.h>

enum { ALIGNMENT_SIZE = 4 };

typedef bool (*entry_fn)(mica_parser *parser, mica_str key, place where);

static bool parse_entries(mica_parser *parser, mica_str close, entry_fn read) {
  for (bool more = !is_next(parser, close); more; more = accept(parser, ',')) {
    const place where = here(parser);
    mica_str key;
    if (!parse_word_or_text(parser, "a name", &key) || !expect(parser, ':') || !read(parser, key, where))
      return false;
  }
  return expect_token(parser, close);
}

static bool parse_braced_entries(mica_parser *parser, entry_fn read) {
  return expect(parser, '{') && parse_entries(parser, MICA_STR("}"), read);
}

// A blob opens with its alignment.
static bool store_blob(mica_parser *parser, mica_str name, place where, mica_str blob) {
  uint32_t alignment = 0;
  if (blob.size >= ALIGNMENT_SIZE)
    memcpy(&alignment, blob.data, ALIGNMENT_SIZE);
  if (blob.size < ALIGNMENT_SIZE || (alignment & (alignment - 1)))
    return FAIL_AT(parser, where, "a blob must open with its alignment, a power of two in four bytes");
  const mica_str data = {blob.data + ALIGNMENT_SIZE, blob.size - ALIGNMENT_SIZE};
  return made(parser, where, mica_resource_set(parser->context, name, data, alignment) ? blob.data : NULL) != NULL;
}

static bool parse_blob(mica_parser *parser, mica_str name, place name_place) {
  (void)name_place;
  const place where = here(parser);
  mica_str digits;
  if (!parse_hex_digits(parser, &digits))
    return false;
  char *bytes = heap_try_allocate(parser->context, loc_of(parser, where), digits.size / 2 + 1);
  const bool stored = bytes && decode_hex(parser, where, digits, bytes) &&
                      store_blob(parser, name, where, (mica_str){bytes, digits.size / 2});
  heap_free(parser->context, bytes);
  source_release(parser->source, digits.data, parser->cursor.at);
  return stored;
}

static bool parse_dialect_resources(mica_parser *parser, mica_str dialect, place where) {
  if (!IS_WORD(dialect, "builtin"))
    return FAIL_AT(parser, where, "only the builtin dialect has resources, and '{}' has none", dialect);
  return parse_braced_entries(parser, parse_blob);
}

// What other tools have left in the file waits at the bottom of the stack of attributes. See `external_resources` in
// the context.

static bool push_external_entry(mica_parser *parser, mica_str name, place where) {
  (void)where;
  const bool is_bool = is_next(parser, MICA_STR("true")) || is_next(parser, MICA_STR("false"));
  return push_attr(parser, mica_attr_string(parser->context, name)) &&
         push_attr(parser, is_bool ? mica_parse_attr(parser) : mica_parse_string(parser));
}

static const mica_attr *pop_array(mica_parser *parser, size_t base) {
  size_t count;
  const mica_attr *const *elements = pop_attrs(parser, base, &count);
  return mica_attr_array(parser->context, elements, count);
}

static bool push_external_owner(mica_parser *parser, mica_str owner, place where) {
  (void)where;
  const size_t base = parser->attrs.count;
  if (!push_attr(parser, mica_attr_string(parser->context, owner)) ||
      !parse_braced_entries(parser, push_external_entry))
    return false;
  const mica_attr *entries = pop_array(parser, base);
  return entries->child_count == 1 || push_attr(parser, entries);
}

void keep_external_resources(mica_parser *parser) {
  if (parser->attrs.count)
    parser->context->external_resources = pop_array(parser, 0);
}

static bool parse_sort(mica_parser *parser, mica_str sort, place where) {
  if (IS_WORD(sort, "dialect_resources"))
    return parse_braced_entries(parser, parse_dialect_resources);
  if (IS_WORD(sort, "external_resources"))
    return parse_braced_entries(parser, push_external_owner);
  return FAIL_AT(parser, where, "expected dialect_resources or external_resources, but found '{}'", sort);
}

bool parse_resource_section(mica_parser *parser) {
  return expect_token(parser, MICA_STR("{-#")) && parse_entries(parser, MICA_STR("#-}"), parse_sort);
}
