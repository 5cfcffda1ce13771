// Locations: packed or not, equal ones are equal words.
#include "fixture.h"

#include <stdio.h>

static void check_round_trip(mica_context *context, mica_span span) {
  const mica_loc loc = mica_loc_span(&span);
  mica_span found;
  if (!mica_loc_find_span(context, loc, &found) || memcmp(&found, &span, sizeof span) != 0 ||
      mica_attr_as_loc(mica_loc_as_attr(context, loc)) != loc || mica_loc_kind_of(loc) != MICA_LOC_KIND_FILE)
    ck_abort_msg("%u:%u does not come back", span.line, span.column);
}

TEST_IN_CONTEXT(positions_of_any_size_round_trip) {
  const mica_attr *file = mica_attr_string(context, MICA_STR("a.mlir"));
  const uint32_t numbers[] = {0, 1, (1 << 20) - 1, 1 << 20, (1 << 28) - 1, 1 << 28, UINT32_MAX};
  for (size_t i = 0; i < MICA_COUNT(numbers); i++)
    for (size_t j = 0; j < MICA_COUNT(numbers); j++) {
      check_round_trip(context, (mica_span){file, numbers[i], numbers[j], numbers[i], numbers[j]});
      check_round_trip(context, (mica_span){file, 1, 1, numbers[i], numbers[j]});
    }
}

TEST_IN_CONTEXT(there_may_be_more_files_than_fit_a_word) {
  for (uint32_t i = 0; i < 33000; i++) {
    char name[16];
    snprintf(name, sizeof name, "%u", i);
    check_round_trip(context, (mica_span){mica_attr_string(context, mica_str_from(name)), i, 2, i, 2});
  }
}

TEST_IN_CONTEXT(fusing_flattens_and_drops_repeats) {
  const mica_attr *name = mica_attr_string(context, MICA_STR("f"));
  const mica_loc a = mica_loc_file(name, 1, 1), b = mica_loc_name(name, MICA_LOC_UNKNOWN);
  const mica_loc both = mica_loc_fused(context, (mica_loc[]){a, b}, 2, NULL);
  ck_assert(mica_loc_fused(context, (mica_loc[]){a, MICA_LOC_UNKNOWN, both, b}, 4, NULL) == both);
  ck_assert(mica_loc_fused(context, (mica_loc[]){a, a}, 2, NULL) == a && !mica_loc_fused(context, NULL, 0, NULL));
  ck_assert(mica_loc_part_count(both) == 2 && mica_loc_part(both, 0) == a && !mica_loc_part(both, 2));
  const mica_loc labelled = mica_loc_fused(context, &both, 1, name);
  ck_assert(mica_loc_label(labelled) == name && mica_loc_part(labelled, 0) == both);
}

TEST_IN_CONTEXT(a_search_visits_shared_parts_once) {
  const mica_attr *name = mica_attr_string(context, MICA_STR("f"));
  mica_loc calls = mica_loc_name(name, MICA_LOC_UNKNOWN);
  for (size_t i = 0; i < 100; i++)
    calls = mica_loc_call_site(context, calls, calls);
  mica_span span;
  ck_assert(!mica_loc_find_span(context, calls, &span));
  ck_assert(mica_loc_find_span(context, mica_loc_call_site(context, calls, mica_loc_file(name, 3, 4)), &span));
  ck_assert_uint_eq(span.line, 3);
}
