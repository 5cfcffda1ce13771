// The definitions of aliases, at the top level of a file.
#ifndef MICA_FILE_ALIAS_H
#define MICA_FILE_ALIAS_H

#include "lex/parser.h"

static inline bool may_start_alias(char first) {
  return first == '#' || first == '!';
}

bool parse_alias_definition(mica_parser *parser);

#endif
