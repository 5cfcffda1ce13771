// Counted strings.
#include <mica/base.h>

#include <stdio.h>
#include <string.h>

const char *mica_version(void) {
  return MICA_VERSION;
}

mica_str mica_str_from(const char *text) {
  return text ? (mica_str){text, strlen(text)} : MICA_STR("");
}

bool mica_str_equal(mica_str a, mica_str b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool mica_str_is(mica_str string, const char *text) {
  return mica_str_equal(string, mica_str_from(text));
}

bool mica_write_file(mica_str text, void *file) {
  return text.size == 0 || fwrite(text.data, 1, text.size, file) == text.size;
}
