// ODS's C++ is nearly all pasted together from a few forms, so patterns on its text do in place of a parser.
#include "snippets.h"

#define SPACES " \t\r\n\f\v"
#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

const char *snippet_on_one_line(mica_arena *arena, const char *text) {
  mica_buffer *line = mica_buffer_create(arena);
  while (*(text += strspn(text, SPACES))) {
    const size_t size = strcspn(text, SPACES);
    mica_buffer_printf(line, "%s%.*s", mica_buffer_text(line).size ? " " : "", (int)size, text);
    text += size;
  }
  return mica_buffer_text(line).data;
}

const char *snippet_replace(mica_arena *arena, const char *text, const char *old, const char *replacement) {
  mica_buffer *changed = mica_buffer_create(arena);
  for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
    mica_buffer_printf(changed, "%.*s%s", (int)(found - text), text, replacement);
  mica_buffer_append(changed, mica_str_from(text));
  return mica_buffer_text(changed).data;
}

bool strings_contain(const string_list *list, const char *text) {
  EACH_ITEM (item, list)
    if (is_same(*item, text))
      return true;
  return false;
}

void strings_add(string_list *list, const char *text) {
  if (!strings_contain(list, text))
    MICA_VECTOR_PUSH(list, text);
}

const char *strings_join(mica_arena *arena, const string_list *list, const char *separator) {
  mica_buffer *joined = mica_buffer_create(arena);
  for (size_t i = 0; i < list->count; i++)
    mica_buffer_printf(joined, "%s%s", i ? separator : "", list->items[i]);
  return mica_buffer_text(joined).data;
}

// C++

static bool skip_prefix(const char **text, const char *prefix) {
  const bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;
  *text += is_there ? strlen(prefix) : 0;
  return is_there;
}

// The size of the string or the character that `code` starts with.
static size_t token_size(const char *code) {
  size_t size = 1;
  while (*code == '"' && code[size] && code[size] != '"')
    size += code[size] == '\\' && code[size + 1] ? 2 : 1;
  return size + (*code == '"' && code[size]);
}

static size_t name_size(const char *code) {
  const char *end = code;
  do
    end += strspn(end, NAME_CHARACTERS);
  while (end > code && skip_prefix(&end, "::"));
  return (size_t)(end - code);
}

// The first `wanted` outside all brackets, or the end.
static const char *find_outside(const char *code, const char *wanted) {
  for (int depth = 0; *code && (depth || strncmp(code, wanted, strlen(wanted)) != 0); code += token_size(code))
    depth += (strchr("([{", *code) != NULL) - (strchr(")]}", *code) != NULL);
  return code;
}

const char *cpp_simplify(mica_arena *arena, const char *code) {
  char *start = MICA_NEW(arena, char, strlen(code) + 1), *end = start;
  while (*(code += strspn(code, SPACES))) {
    const bool follows_template = end > start && end[-1] == '>';
    if (skip_prefix(&code, "/*")) {
      code = strstr(code, "*/") ? strstr(code, "*/") + strlen("*/") : "";
    } else if (follows_template ||
               !(skip_prefix(&code, "::") || skip_prefix(&code, "mlir::") || skip_prefix(&code, "llvm::"))) {
      const size_t size = name_size(code) ? name_size(code) : strncmp(code, "::", 2) == 0 ? 2 : token_size(code);
      end = (char *)memcpy(end, code, size) + size;
      code += size;
    }
  }
  while (*start == '(' && end[-1] == ')' && find_outside(start + 1, ")") == end - 1) {
    start++;
    *--end = '\0';
  }
  return start;
}

const string_list *cpp_split(mica_arena *arena, const char *code, const char *separator) {
  string_list *parts = mica_vector_create(arena);
  do {
    const char *end = find_outside(code, separator);
    MICA_VECTOR_PUSH(parts, cpp_simplify(arena, mica_arena_printf(arena, "%.*s", (int)(end - code), code)));
    code = end;
  } while (skip_prefix(&code, separator));
  return parts;
}

// The most that a wildcard can stand for.
static size_t longest_capture(const char *code, char wildcard) {
  const size_t sign = *code == '-';
  if (wildcard == '#')
    return strspn(code + sign, DIGITS) ? sign + strspn(code + sign, DIGITS) : 0;
  return wildcard == '@' ? name_size(code) : strlen(code);
}

bool cpp_match(mica_arena *arena, const char *code, const char *pattern, const char **captures) {
  const size_t fixed = strcspn(pattern, "#@%");
  if (strncmp(code, pattern, fixed) != 0)
    return false;
  code += fixed;
  const char wildcard = pattern[fixed];
  if (!wildcard)
    return !*code;
  const size_t most = longest_capture(code, wildcard);
  for (size_t size = wildcard != '%'; size <= most; size++)
    if (cpp_match(arena, code + size, pattern + fixed + 1, captures ? captures + 1 : NULL)) {
      if (captures)
        *captures = mica_arena_printf(arena, "%.*s", (int)size, code);
      return true;
    }
  return false;
}
