// Putting together what a listener is told.
#include "lex/mention.h"

static void tell(const mica_parser *parser, const mica_mention *mention) {
  parser->options.listener(mention, parser->options.user_data);
}

static mica_str read_since(const mica_parser *parser, const char *start) {
  return str_between(start, parser->cursor.last_end);
}

void mention_value(mica_parser *parser, const char *sigil, const mica_value *first, bool is_definition) {
  tell(parser, &(mica_mention){MICA_MENTION_VALUE, is_definition, name_at(sigil), .value = first,
                               .count = first ? value_tag(&parser->tags, first) : 0});
}

void mention_block(mica_parser *parser, const char *sigil, const mica_block *block, bool is_definition) {
  tell(parser, &(mica_mention){MICA_MENTION_BLOCK, is_definition, name_at(sigil), .block = block});
}

// A phrase that is remembered is not read again, so this one must not be.
void mention_symbol(mica_parser *parser, const char *start, const mica_attr *name, bool is_definition) {
  parser->last_alias = start;
  tell(parser, &(mica_mention){MICA_MENTION_SYMBOL, is_definition, read_since(parser, start), .symbol = name});
}

void mention_alias(mica_parser *parser, mica_str name, bool is_definition) {
  tell(parser, &(mica_mention){MICA_MENTION_ALIAS, is_definition, .text = name});
}

void mention_op_name(mica_parser *parser, const char *start, const mica_op_kind *kind) {
  tell(parser, &(mica_mention){MICA_MENTION_OP_NAME, .text = read_since(parser, start), .op_kind = kind});
}

void mention_op(mica_parser *parser, const char *start, mica_op *op) {
  tell(parser, &(mica_mention){MICA_MENTION_OP, .text = read_since(parser, start), .op = op});
}

void mention_region(mica_parser *parser, const char *brace) {
  tell(parser, &(mica_mention){MICA_MENTION_REGION, .text = read_since(parser, brace)});
}
