// Fuzzes the SPIR-V reader. Any bytes are either refused with a cause, or give a reflection that can be
// written, walked and copied, and whose variables equal those of a second reading.
#include "harness.h"

#include <mica/reflect.h>

enum { GENERATOR_BYTE = 8, MAX_VISITS = 1000, MAX_OUTPUT = 512 << 20 };

static bool count_bytes(mica_str text, void *total) {
  return (*(size_t *)total += text.size) < MAX_OUTPUT;
}

static bool count_visits(mica_str path, uint64_t offset, const mica_reflect_type *type, void *visits) {
  (void)offset;
  REQUIRE(type && path.data[path.size] == '\0');
  return ++*(size_t *)visits < MAX_VISITS;
}

static void check_variable(const mica_reflect_variable *variable, const mica_reflect_variable *twin) {
  mica_reflect_variable *copy = mica_reflect_variable_copy(variable);
  REQUIRE(mica_reflect_variable_equal(copy, twin));
  REQUIRE(mica_reflect_variable_hash(copy) == mica_reflect_variable_hash(twin));
  size_t visits = 0;
  const bool finished =
      mica_reflect_type_walk(mica_reflect_variable_type(copy), MICA_REFLECT_EVERY_ELEMENT, count_visits, &visits);
  REQUIRE(finished || visits == MAX_VISITS);
  mica_reflect_variable_destroy(copy);
}

static void check_reflection(const mica_reflection *reflection, const mica_reflection *twin) {
  size_t written = 0;
  REQUIRE(mica_reflection_write_json(reflection, count_bytes, &written));
  REQUIRE(mica_reflection_write_table(reflection, count_bytes, &written));
  for (size_t i = 0; i < mica_reflection_entry_count(reflection); i++) {
    const mica_reflect_entry *entry = mica_reflection_entry(reflection, i);
    for (size_t j = 0; j < mica_reflect_entry_variable_count(entry); j++)
      check_variable(mica_reflect_entry_variable(entry, j),
                     mica_reflect_entry_variable(mica_reflection_entry(twin, i), j));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // The header's generator word means nothing to the reader, so it chooses the options.
  const uint8_t choice = size > GENERATOR_BYTE ? data[GENERATOR_BYTE] : 0;
  const mica_reflect_specialization values[] = {
      {MICA_REFLECT_SPECIALIZATION(0), .text = "3"}, {MICA_REFLECT_SPECIALIZATION(1), .bits = UINT64_MAX}, {0}};
  const mica_reflect_options options = {MICA_REFLECT_OPTIONS,
                                        .reference_all_resources = choice & 1,
                                        .combine_image_samplers = choice & 2,
                                        .generate_unique_names = choice & 4,
                                        .ignore_unknown_ids = choice & 8,
                                        .specializations = choice & 16 ? values : NULL};
  mica_reflect_error error;
  mica_reflection *reflection = mica_reflection_create(data, size, &options, &error);
  if (!reflection) {
    REQUIRE(error.cause[0] && (error.word <= size / 4 || error.word == MICA_REFLECT_NONE));
    return 0;
  }
  mica_reflection *twin = mica_reflection_create(data, size, &options, NULL);
  check_reflection(reflection, twin);
  mica_reflection_destroy(reflection);
  mica_reflection_destroy(twin);
  return 0;
}
