// Quoting a line of source under a diagnostic.
#ifndef MICA_DIAGNOSTIC_EXCERPT_H
#define MICA_DIAGNOSTIC_EXCERPT_H

#include "text/output.h"

// Writes `line`, or the part of a long one around byte `offset`, and under it a caret at that byte. Tildes follow up to
// byte `end`.
void put_excerpt(output *out, mica_str line, size_t offset, size_t end, bool has_color);

// Writes text with each control character and each byte that is no UTF-8 replaced, so that none reaches a terminal.
// Line breaks and tabs stay.
void put_harmless(output *out, mica_str text);

#endif
