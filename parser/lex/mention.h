// Telling a listener where names stand. With none, that costs the test of one pointer: the rest is out of line.
#ifndef MICA_LEX_MENTION_H
#define MICA_LEX_MENTION_H

#include "lex/parser.h"

static inline bool is_heard(const mica_parser *parser) {
  return UNLIKELY(parser->options.listener);
}

// These need a listener. A name is given by where it starts, and a symbol or region ends at the last token.
COLD void mention_value(mica_parser *parser, const char *sigil, const mica_value *first, bool is_definition);
COLD void mention_block(mica_parser *parser, const char *sigil, const mica_block *block, bool is_definition);
COLD void mention_symbol(mica_parser *parser, const char *start, const mica_attr *name, bool is_definition);
COLD void mention_alias(mica_parser *parser, mica_str name, bool is_definition);
COLD void mention_op_name(mica_parser *parser, const char *start, const mica_op_kind *kind);
COLD void mention_op(mica_parser *parser, const char *start, mica_op *op);
COLD void mention_region(mica_parser *parser, const char *brace);

#endif
