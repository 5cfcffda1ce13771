// Names for the nameless. Each is made from an id, so they differ from each other; a numbered suffix keeps
// them apart from the names that the binary already has.
#include "hash_table.h"
#include "reader.h"

typedef struct reflect_taken_name {
  UT_hash_handle hh;
} reflect_taken_name;

static bool is_taken(const reflect_reader *reader, mica_str name) {
  const reflect_taken_name *found;
  HASH_FIND(hh, reader->taken_names, name.data, name.size, found);
  return found != NULL;
}

void reflect_take_name(reflect_reader *reader, mica_str name) {
  if (!reader->options.generate_unique_names || is_taken(reader, name))
    return;
  reflect_taken_name *taken = reflect_allocate(&reader->scratch, 1, sizeof *taken);
  HASH_ADD_KEYPTR(hh, reader->taken_names, name.data, name.size, taken);
}

mica_str reflect_name_or(reflect_reader *reader, mica_str name, const char *stem) {
  if (name.size)
    return name;
  if (!reader->options.generate_unique_names)
    return MICA_STR("");
  reflect_spelling made = reflect_spell("%s", stem);
  for (unsigned suffix = 1; is_taken(reader, mica_str_from(made.text)); suffix++)
    made = reflect_spell("%s_%u", stem, suffix);
  const size_t size = strlen(made.text);
  return (mica_str){memcpy(reflect_allocate(&reader->result->pool, size + 1, 1), made.text, size + 1), size};
}

void reflect_forget_names(reflect_reader *reader) {
  HASH_CLEAR(hh, reader->taken_names);
}
