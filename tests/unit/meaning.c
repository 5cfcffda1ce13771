// Runs a function on every combination of some samples, before and after a pass.
#include "meaning.h"

#include <mica/pass.h>

enum { MOST_ARGUMENTS = 2, MOST_RESULTS = 64 };

static bool is_nan(const mica_number *number) {
  return number->format && mica_float_classify(number) == MICA_CLASS_NAN;
}

static bool have_one_shape(const mica_array *left, const mica_array *right) {
  return mica_array_rank(left) == mica_array_rank(right) &&
         memcmp(mica_array_shape(left), mica_array_shape(right), mica_array_rank(left) * sizeof(int64_t)) == 0;
}

// Poison as a whole is poison in each element.
static bool refines_elements(const mica_datum *after, const mica_array *before) {
  const bool is_array = after->kind == MICA_DATUM_ARRAY;
  bool holds = is_array ? have_one_shape(after->as.array, before) : after->kind == MICA_DATUM_POISON;
  for (uint64_t i = 0; holds && i < mica_array_count(before); i++) {
    mica_datum was, is = {0};
    holds =
        mica_array_get(before, i, &was) && (!is_array || mica_array_get(after->as.array, i, &is)) && refines(&is, &was);
  }
  return holds;
}

bool refines(const mica_datum *after, const mica_datum *before) {
  if (before->kind == MICA_DATUM_ARRAY)
    return refines_elements(after, before->as.array);
  return before->kind == MICA_DATUM_POISON ||
         (after->kind == MICA_DATUM_NUMBER && (mica_number_equal(&after->as.number, &before->as.number) ||
                                               (is_nan(&after->as.number) && is_nan(&before->as.number))));
}

// Returns false once `choice` is past the last combination.
static bool choose_arguments(mica_datum *arguments, const mica_op *function, const uint64_t *samples, size_t count,
                             size_t choice) {
  const mica_block *entry = mica_op_entry(function, 0);
  for (size_t i = 0; i < mica_block_argument_count(entry); i++, choice /= count) {
    const mica_type *type = mica_value_type(mica_block_argument(entry, i));
    arguments[i] = (mica_datum){.kind = MICA_DATUM_NUMBER};
    mica_number_set_words(&arguments[i].as.number, mica_type_width(type), mica_type_float_format(type),
                          &samples[choice % count], 1);
  }
  return choice == 0;
}

const char *check_meaning(mica_context *context, const char *text, const char *passes, const uint64_t *samples,
                          size_t sample_count) {
  mica_op *original = parse(context, text), *changed = mica_op_clone(original, NULL);
  ck_assert_msg(mica_op_run_passes(changed, passes), "%s\n%s", take_diagnostics(context), text);
  const mica_op *before = find(original, "func.func"), *after = find(changed, "func.func");
  mica_machine *machine = mica_machine_create(context, NULL);
  mica_datum arguments[MOST_ARGUMENTS] = {0}, wanted[MOST_RESULTS] = {0}, got[MOST_RESULTS] = {0};
  for (size_t choice = 0; choose_arguments(arguments, before, samples, sample_count, choice); choice++) {
    mica_capture *quiet = mica_capture_begin(context);
    const bool is_defined = mica_machine_call(machine, before, arguments, wanted) == MICA_RUN_FINISHED;
    mica_capture_end(quiet, false);
    bool holds = !is_defined || mica_machine_call(machine, after, arguments, got) == MICA_RUN_FINISHED;
    size_t result = 0;
    while (is_defined && holds && result < MOST_RESULTS)
      result += holds = refines(&got[result], &wanted[result]);
    if (!holds)
      ck_abort_msg("%s changes result %zu on 0x%llx, 0x%llx:\n%.1800s\n%.1800s", passes, result,
                   (unsigned long long)arguments[0].as.number.bits.words[0],
                   (unsigned long long)arguments[1].as.number.bits.words[0], text, text_of(after));
  }
  mica_machine_destroy(machine);
  return text_of(after);
}
