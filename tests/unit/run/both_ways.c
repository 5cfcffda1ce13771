// Runs a module quickly and then by hooks alone, and compares a record of the calls.
#include "both_ways.h"
#include "fixture.h"

#include <mica/run.h>

#include <inttypes.h>
#include <stdlib.h>

static bool write_to_file(mica_str text, void *file) {
  return fwrite(text.data, 1, text.size, file) == text.size;
}

// Poison, a number at some edge, a small one, or any.
static mica_datum random_argument(const mica_type *type, uint64_t *seed) {
  const uint64_t top = 1ULL << (mica_type_width(type) - 1);
  const uint64_t edges[] = {0, 1, UINT64_MAX, UINT64_MAX - 1, top, top - 1, top - 3, 0x7FFULL << 52, 0x3FFULL << 52};
  const uint64_t roll = random_below(seed, 16);
  const uint64_t bits =
      roll < 7 ? edges[random_below(seed, MICA_COUNT(edges))] : random_below(seed, roll < 13 ? 5 : UINT64_MAX);
  mica_datum datum = {.kind = roll ? MICA_DATUM_NUMBER : MICA_DATUM_POISON};
  if (roll)
    mica_number_set_words(&datum.as.number, mica_type_width(type), mica_type_float_format(type), &bits, 1);
  return datum;
}

// Returns whether the run finished. Where the step limit strikes is not fixed, so its error is left out.
static bool record_call(FILE *record, const mica_op *function, uint64_t seed) {
  enum { MOST = 8 };
  mica_context *context = mica_op_context(function);
  const mica_type *type = mica_op_function_type(function);
  mica_datum arguments[MOST], results[MOST];
  for (size_t i = 0; i < mica_type_input_count(type); i++)
    arguments[i] = random_argument(mica_type_inputs(type)[i], &seed);
  mica_machine *machine =
      mica_machine_create(context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .step_limit = 2000});
  const mica_run_status status = mica_machine_call(machine, function, arguments, results);
  const char *errors = take_diagnostics(context);
  fprintf(record, "%d %s", status, status == MICA_RUN_EXHAUSTED ? "" : errors);
  for (size_t i = 0; status == MICA_RUN_FINISHED && i < mica_type_result_count(type); i++) {
    mica_datum_print(&results[i], write_to_file, record);
    fprintf(record, " after %" PRIu64 " ", mica_machine_steps(machine));
  }
  mica_machine_destroy(machine);
  return status == MICA_RUN_FINISHED;
}

static mica_walk_step leave_only_hooks(mica_op *op, void *count) {
  const mica_evaluation_interface *old = mica_op_interface(op, MICA_INTERFACE_EVALUATION);
  if (old && (old->primitive || old->shortcut)) {
    const mica_evaluation_interface hooks = {MICA_IMPLEMENT_EVALUATION, .evaluate = old->evaluate,
                                             .compute = old->compute, .user_data = old->user_data};
    ck_assert(mica_interface_attach(mica_op_context(op), mica_op_name(op), &hooks));
    ++*(size_t *)count;
  }
  return MICA_WALK_ON;
}

// Calls each function `rounds` times, and ends each call's record with a zero byte. A third of them must finish.
static mica_str record_calls(const mica_op *module, size_t rounds) {
  char *text = NULL;
  size_t size = 0, calls = 0, finished = 0;
  FILE *record = open_memstream(&text, &size);
  MICA_EACH_OP (function, mica_op_entry(module, 0))
    for (size_t round = 0; round < rounds; round++) {
      finished += record_call(record, function, ++calls);
      fputc(0, record);
    }
  fclose(record);
  ck_assert_uint_gt(finished, calls / 3);
  return (mica_str){text, size};
}

size_t compare_both_ways(mica_context *context, source *written, size_t rounds) {
  fclose(written->out);
  mica_op *module = parse(context, written->text);
  free(written->text);
  size_t kinds = 0;
  const mica_str quick = record_calls(module, rounds);
  mica_op_walk(module, MICA_POST_ORDER, leave_only_hooks, &kinds);
  const mica_str exact = record_calls(module, rounds);
  for (size_t at = 0, call = 0; at < exact.size; at += strlen(exact.data + at) + 1, call++)
    if (strcmp(quick.data + at, exact.data + at) != 0)
      ck_abort_msg("function %zu gives %s, and by its hooks %s", call / rounds, quick.data + at, exact.data + at);
  free((char *)quick.data);
  free((char *)exact.data);
  return kinds;
}
