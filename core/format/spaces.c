// Decides where a format prints spaces. As in MLIR, that follows from the order of the elements alone, whichever
// optional groups an op then shows.
#include "format/compiler.h"

#include <string.h>

typedef struct spacing {
  bool wants_space;       // False after an opening bracket and after a space that the format states.
  bool after_punctuation; // The last token was no word.
} spacing;

static bool literal_takes_space(mica_str token, spacing before) {
  const char *clinging = before.after_punctuation ? ">)}]," : "<>(){}[],";
  return before.wants_space && (token.size > 1 || !strchr(clinging, token.data[0]));
}

static spacing place_literal(mica_context *context, format_element *literal, spacing before) {
  const mica_str token = literal->token;
  const bool has_space = literal_takes_space(token, before);
  char *text = mica_arena_allocate(mica_context_arena(context), 1 + token.size + LITERAL_PADDING);
  text[0] = ' ';
  memcpy(text + 1, token.data, token.size);
  literal->token = (mica_str){text + 1, token.size};
  literal->text = (mica_str){text + !has_space, token.size + has_space};
  const char first = token.data[0];
  const bool is_word = first == '_' || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
  return (spacing){.wants_space = !strchr("<({[", first), .after_punctuation = !is_word};
}

static spacing place(mica_context *context, format_element *element, spacing before) {
  switch ((element_kind)element->kind) {
  case ELEMENT_LITERAL:
    return place_literal(context, element, before);
  case ELEMENT_SPACE:
    return (spacing){.wants_space = false, .after_punctuation = !element->space_before};
  case ELEMENT_NEWLINE:
  case ELEMENT_UNIT:
  case ELEMENT_OPTIONAL:
  case ELEMENT_OILIST:
  case ELEMENT_CLAUSE:
    return before;
  case ELEMENT_ATTR_DICT:
  case ELEMENT_PROP_DICT:
    return (spacing){.wants_space = before.wants_space, .after_punctuation = false};
  default:
    element->space_before = before.wants_space || !before.after_punctuation;
    const bool clings = element->style == STYLE_DIMENSIONS;
    return (spacing){.wants_space = !clings, .after_punctuation = clings};
  }
}

static bool is_group(const format_element *element) {
  return element->kind == ELEMENT_OPTIONAL || element->kind == ELEMENT_OILIST || element->kind == ELEMENT_CLAUSE;
}

void format_place_spaces(format_compiler *compiler) {
  spacing state = {.wants_space = true, .after_punctuation = false};
  for (size_t i = 0; i < compiler->count; i += is_group(&compiler->elements[i]) ? 1 : compiler->elements[i].length)
    state = place(compiler->context, &compiler->elements[i], state);
}
