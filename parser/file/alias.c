// The definitions of aliases. Each is weighed, since a few lines of them can stand for more text than any machine
// holds.
#include "file/alias.h"

#include "data/data.h"
#include "file/file.h"
#include "lex/mention.h"

bool attr_prints_as_alias(const mica_attr *attr) {
  const attr_schema *schema = attr ? attr->class->schema : NULL;
  return schema && schema->def.alias && schema->def.alias(attr);
}

bool parse_alias_definition(mica_parser *parser) {
  const place where = here(parser);
  name_key key;
  const mica_str name = str_between(parser->cursor.at, scan_alias(parser, parser->cursor.at, &key));
  if (name.size == 1 || memchr(name.data, '.', name.size))
    return FAIL(parser, "an alias needs a name with no dot in it, since those with one belong to dialects");
  const alias *earlier = find_alias(parser, key);
  if (earlier && earlier->meaning)
    return FAIL(parser, "the alias {} is defined twice", name);
  if (is_heard(parser))
    mention_alias(parser, name, true);
  take(parser, name);
  if (!expect(parser, '='))
    return false;
  const mica_mark mark = arena_mark(parser->scratch);
  parser->expansion = 0;
  const char *start = parser->cursor.at;
  alias *defined = arena_take(&parser->arena, sizeof *defined);
  defined->meaning = *name.data == '!' ? as_attr(mica_parse_type(parser)) : mica_parse_attr(parser);
  defined->definition = str_between(start, parser->cursor.last_end);
  defined->weight = attr_prints_as_alias(defined->meaning)
                        ? name.size
                        : parser->expansion + (uint64_t)(parser->cursor.last_end - name.data);
  name_push(parser->context, &parser->aliases, key, defined);
  arena_rewind(parser->scratch, mark);
  if (defined->meaning && defined->weight > EXPANSION_LIMIT + parser->text.size) {
    defined->meaning = NULL; // The reading may go on, and must not use it.
    FAIL_AT(parser, where, "the alias {} expands to more than {} MiB of text", name, EXPANSION_LIMIT >> 20);
  }
  release_passed_text(parser);
  return defined->meaning != NULL;
}
