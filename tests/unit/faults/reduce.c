// Reducing from the library.
#include "fixture.h"

#include <mica/reduce.h>

static const char program[] = "func.func @f(%x: i32, %again: i1) -> i32 {\n"
                              "  cf.br ^loop(%x, %x : i32, i32)\n"
                              "^loop(%a: i32, %b: i32):\n"
                              "  %0 = scf.if %again -> i32 {\n"
                              "    %1 = math.ctpop %a : i32\n"
                              "    scf.yield %1 : i32\n"
                              "  } else {\n"
                              "    scf.yield %b : i32\n"
                              "  }\n"
                              "  cf.cond_br %again, ^loop(%0, %a : i32, i32), ^done\n"
                              "^done:\n"
                              "  return %0 : i32\n"
                              "}";

typedef struct judge {
  const char *wanted[2];
  size_t patience;
  mica_map *seen;
  const char *best;
} judge;

static mica_verdict decide(const mica_op *root, mica_str text, void *user_data) {
  judge *court = user_data;
  const mica_attr *unique = mica_attr_string(mica_op_context(root), text);
  ck_assert(mica_op_verify(root));
  ck_assert_msg(!mica_map_set(court->seen, unique, unique), "judged twice: %s", text.data);
  if (court->patience-- == 0)
    return MICA_VERDICT_STOP;
  if (!strstr(text.data, court->wanted[0]) || !strstr(text.data, court->wanted[1]))
    return MICA_VERDICT_GONE;
  court->best = mica_attr_string_value(unique).data;
  return MICA_VERDICT_SHOWS;
}

// The result is always the last IR that showed the fault.
static const char *reduce(mica_context *context, const char *first, const char *second, size_t patience) {
  mica_op *module = parse(context, program);
  judge court = {{first, second}, patience, mica_map_create(mica_context_arena(context)), text_of(module)};
  ck_assert_int_eq(mica_op_reduce(module, NULL, decide, &court), patience == SIZE_MAX);
  ck_assert_str_eq(text_of(module), court.best);
  return court.best;
}

TEST_IN_CONTEXT(an_op_is_freed_from_its_loop_and_its_region) {
  ck_assert_str_eq(reduce(context, "math.ctpop", "", SIZE_MAX), "module {\n"
                                                                "  func.func @f(%arg0: i32) {\n"
                                                                "    %0 = math.ctpop %arg0 : i32\n"
                                                                "    return\n"
                                                                "  }\n"
                                                                "}\n");
}

TEST_IN_CONTEXT(a_loop_that_is_needed_loses_its_arguments) {
  const char *reduced = reduce(context, "return", "preds: ^bb0, ^bb1", SIZE_MAX);
  ck_assert_contains(reduced, "^bb1:  // ");
  ck_assert(!strstr(reduced, "i32"));
}

TEST_IN_CONTEXT(stopping_at_any_point_leaves_the_best_so_far) {
  for (size_t patience = 0; patience < 6; patience++)
    ck_assert_contains(reduce(context, "math.ctpop", "", patience), "math.ctpop");
}
