// Small pieces of text: making them, and recognising the C++ that records hold. All results are in the arena.
#ifndef MICA_TABLEGEN_SNIPPETS_H
#define MICA_TABLEGEN_SNIPPETS_H

#include <mica/core.h>

#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_ITEM(item, vector)                                                                                        \
  for (__typeof__(*(vector)->items) *item = (vector)->items, *item##_end = item ? item + (vector)->count : NULL;       \
       item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

typedef MICA_VECTOR(const char *) string_list;

static inline bool is_same(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

// With each run of white space as one space, and none at its ends.
const char *snippet_on_one_line(mica_arena *arena, const char *text);
const char *snippet_replace(mica_arena *arena, const char *text, const char *old, const char *replacement);

bool strings_contain(const string_list *list, const char *text);
// Adds it unless it is there.
void strings_add(string_list *list, const char *text);
const char *strings_join(mica_arena *arena, const string_list *list, const char *separator);

// C++ with no spaces or comments, no parentheses around the whole, and no `::`, `mlir::` or `llvm::` before names.
const char *cpp_simplify(mica_arena *arena, const char *code);
// The parts between those separators that are outside all brackets, each simplified.
const string_list *cpp_split(mica_arena *arena, const char *code, const char *separator);

enum { CAPTURE_LIMIT = 4 };

// Whether all of `code` fits a pattern, in which `#` stands for an integer, `@` for a qualified name and `%` for any
// text. What those stood for goes to `captures`, which may be NULL.
bool cpp_match(mica_arena *arena, const char *code, const char *pattern, const char **captures);

#endif
