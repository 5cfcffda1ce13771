// What the text of an element can start and end with, as far as its table tells. Hooks tell nothing.
#ifndef MICA_FORMAT_TOKENS_H
#define MICA_FORMAT_TOKENS_H

#include "format/format.h"

// Whether the parser, when it looks for `sought`, could take the start of what `printed` writes for it.
bool tokens_may_be_mistaken(const format_element *sought, const format_element *printed);
// Whether an element's text can start with this mark of punctuation, and whether with a letter or a digit.
bool tokens_may_start_with(const format_element *element, char mark);
bool tokens_may_start_with_word(const format_element *element);
// Whether a letter or a digit just after an element's text could be read as part of it.
bool tokens_may_end_in_word(const format_element *element);

#endif
