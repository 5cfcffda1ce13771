// A stamp keeps its value just as long as its handle is good.
#include "fixture.h"

#include <mica/stamp.h>

static const char nest[] = "%0 = \"x.def\"() ({^entry(%a: i8, %b: i8): \"x.end\"(%a) : (i8) -> ()}) : () -> i8";

typedef struct kept_stamp {
  const uint64_t *word;
  uint64_t value;
} kept_stamp;

static kept_stamp keep(const uint64_t *word) {
  return (kept_stamp){word, *word};
}

static bool holds(kept_stamp stamp) {
  return *stamp.word == stamp.value;
}

TEST_IN_CONTEXT(stamps_end_with_what_is_erased_and_with_all_inside_it) {
  mica_op *module = parse(context, nest), *definer = find(module, "x.def");
  mica_block *entry = mica_op_entry(definer, 0);
  const kept_stamp outer = keep(mica_op_stamp(module)), unused = keep(mica_value_stamp(mica_block_argument(entry, 1)));
  const kept_stamp inner[] = {keep(mica_op_stamp(definer)), keep(mica_value_stamp(mica_op_result(definer, 0))),
                              keep(mica_block_stamp(entry)), keep(mica_value_stamp(mica_block_argument(entry, 0))),
                              keep(mica_op_stamp(find(module, "x.end")))};
  mica_block_erase_argument(entry, 1);
  ck_assert(!holds(unused));
  for (size_t i = 0; i < MICA_COUNT(inner); i++)
    ck_assert(holds(inner[i]));
  mica_op_erase(definer);
  for (size_t i = 0; i < MICA_COUNT(inner); i++)
    ck_assert(!holds(inner[i]));
  ck_assert(holds(outer));
}

TEST_IN_CONTEXT(a_stamp_outlasts_an_erasure_that_is_taken_back) {
  mica_op *definer = find(parse(context, nest), "x.def");
  const kept_stamp stamp = keep(mica_op_stamp(definer));
  mica_checkpoint_open(context);
  mica_op_erase(definer);
  mica_checkpoint_rollback(context);
  ck_assert(holds(stamp));
  mica_checkpoint_open(context);
  mica_op_erase(definer);
  mica_checkpoint_commit(context);
  ck_assert(!holds(stamp));
}

TEST_IN_CONTEXT(a_word_is_used_again_but_no_value_is) {
  const mica_op *end = find(parse(context, nest), "x.end");
  mica_op *copy = mica_op_clone(end, NULL);
  const kept_stamp first = keep(mica_op_stamp(copy));
  for (int i = 0; i < 100; i++) {
    mica_op_erase(copy);
    copy = mica_op_clone(end, NULL);
    ck_assert(mica_op_stamp(copy) == first.word && !holds(first));
  }
}
