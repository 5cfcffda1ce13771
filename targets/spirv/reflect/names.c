// Names for the nameless. Each is made from an id, so they differ from each other; a numbered suffix keeps
// them apart from the names that the binary already has.
#include "reader.h"

void reflect_take_name(reflect_reader *reader, mica_str name) {
  if (reader->options.generate_unique_names)
    mica_string_map_set(reader->taken_names, name, reader);
}

mica_str reflect_name_or(reflect_reader *reader, mica_str name, const char *stem) {
  if (name.size)
    return name;
  if (!reader->options.generate_unique_names)
    return MICA_STR("");
  reflect_spelling made = reflect_spell("%s", stem);
  for (unsigned suffix = 1; mica_string_map_get(reader->taken_names, mica_str_from(made.text)); suffix++)
    made = reflect_spell("%s_%u", stem, suffix);
  return mica_arena_copy(reader->result->arena, mica_str_from(made.text));
}
