// The source line and its caret. The C library's UTF-8 locale, used on this thread alone, decodes the text and knows
// how wide each character is, so the result does not depend on the locale of the process.
#include "diagnostic/excerpt.h"

#include <locale.h>
#include <wchar.h>

// A line of more bytes than the first is cut to about twice the second.
enum { LONG_LINE = 200, CONTEXT_BYTES = 60 };

#define REPLACEMENT "\xEF\xBF\xBD"

typedef struct glyph {
  size_t size; // In the text.
  int width;   // On a terminal, or negative if it must not get there.
} glyph;

static locale_t enter_utf8(void) {
  return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
}

static void leave_utf8(locale_t before) {
  const locale_t utf8 = uselocale(before);
  if (utf8 != before)
    freelocale(utf8);
}

static glyph glyph_at(mica_str text, size_t offset) {
  if (text.data[offset] == '\t' || text.data[offset] == '\n')
    return (glyph){1, 1};
  wchar_t character = 0;
  const size_t size = mbrtowc(&character, text.data + offset, text.size - offset, &(mbstate_t){0});
  return size && size <= text.size - offset ? (glyph){size, wcwidth(character)} : (glyph){1, -1};
}

static void put_glyphs(output *out, mica_str text) {
  for (size_t offset = 0; offset < text.size;) {
    const glyph next = glyph_at(text, offset);
    put_str(out, next.width < 0 ? MICA_STR(REPLACEMENT) : (mica_str){text.data + offset, next.size});
    offset += next.size;
  }
}

void put_harmless(output *out, mica_str text) {
  size_t plain = 0;
  while (plain < text.size && text.data[plain] >= ' ' && text.data[plain] <= '~')
    plain++;
  put_str(out, (mica_str){text.data, plain});
  if (plain == text.size)
    return;
  const locale_t before = enter_utf8();
  put_glyphs(out, (mica_str){text.data + plain, text.size - plain});
  leave_utf8(before);
}

// Writes `filler` under the text. A tab goes under a tab, whatever its width.
static void put_under(output *out, mica_str text, char filler) {
  for (size_t offset = 0; offset < text.size;) {
    const glyph next = glyph_at(text, offset);
    for (int i = 0; i < (next.width < 0 ? 1 : next.width); i++)
      put_char(out, text.data[offset] == '\t' ? (char)'\t' : filler);
    offset += next.size;
  }
}

// Moves back to the first byte of a character.
static size_t character_start(mica_str line, size_t offset) {
  for (size_t left = 3; left && offset && offset < line.size && (line.data[offset] & 0xC0) == 0x80; left--)
    offset--;
  return offset;
}

static mica_str part_of(mica_str line, size_t start, size_t end) {
  return (mica_str){line.data + start, end > start ? end - start : 0};
}

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

void put_excerpt(output *out, mica_str line, size_t offset, size_t end, bool has_color) {
  const bool is_long = line.size > LONG_LINE;
  offset = character_start(line, least(offset, line.size));
  const size_t first = is_long ? character_start(line, offset - least(offset, CONTEXT_BYTES)) : 0;
  const size_t last = is_long ? character_start(line, least(offset + CONTEXT_BYTES, line.size)) : line.size;
  const locale_t before = enter_utf8();
  put_text(out, first ? "..." : "");
  put_glyphs(out, part_of(line, first, last));
  put_text(out, last < line.size ? "...\n" : "\n");
  put_text(out, first ? "   " : "");
  put_under(out, part_of(line, first, offset), ' ');
  put_text(out, has_color ? "\033[1;32m^" : "^");
  if (offset < last)
    put_under(out, part_of(line, offset + glyph_at(line, offset).size, least(end, last)), '~');
  put_text(out, has_color ? "\033[0m\n" : "\n");
  leave_utf8(before);
}
