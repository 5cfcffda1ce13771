// What all parts of the self-check share: seeded choices, the record of what was exercised, and text for findings.
#include "check/checker.h"

#include "definition/registry.h"
#include "rewrite/rule.h"
#include "support/hash.h"

#include <mica/print.h>

#include <stdio.h>
#include <string.h>

marks checker_mark(const checker *check) {
  return (marks){mica_arena_mark(check->work), mica_arena_mark(mica_context_scratch(check->context))};
}

void checker_rewind(const checker *check, marks taken) {
  mica_arena_rewind(check->work, taken.work);
  mica_arena_rewind(mica_context_scratch(check->context), taken.scratch);
}

bool checker_goes_on(const checker *check) {
  return !mica_context_is_halted(check->context);
}

void checker_reseed(checker *check, const char *name) {
  check->random = hash_mix(hash_bytes(name, strlen(name)), check->options.seed);
}

size_t checker_roll(checker *check, size_t bound) {
  return hash_mix(hash_mix(0, ++check->random), 0) % bound;
}

bool checker_chance(checker *check, size_t percent) {
  return checker_roll(check, 100) < percent;
}

void *checker_pick(checker *check, const mica_list *list) {
  return list && mica_list_count(list) ? mica_list_at(list, checker_roll(check, mica_list_count(list))) : NULL;
}

void checker_note(checker *check, mica_str name, progress reached) {
  if ((uintptr_t)mica_string_map_get(check->progress, name) < reached)
    mica_string_map_set(check->progress, name, (const void *)(uintptr_t)reached);
}

void checker_note_ops(checker *check, const mica_op *program, progress reached) {
  for (const mica_op *op = program; op; op = mica_op_walk_next(op, program, true))
    checker_note(check, mica_op_kind_of(op)->name, reached);
}

bool checker_owns(const checker *check, const pattern *candidate) {
  if (check->rule_file)
    return candidate->rule && candidate->rule->source == check->rule_file;
  const mica_dialect_def *part;
  for (size_t i = 0; (part = mica_dialect_part(check->dialect, i)); i++)
    for (size_t j = 0; mica_table_at(part->patterns, j); j++) {
      mica_pattern_def def;
      mica_table_read(&def, sizeof def, mica_table_at(part->patterns, j));
      if (def.rule == candidate->def.rule && def.rewrite == candidate->def.rewrite && def.root == candidate->def.root)
        return true;
    }
  return false;
}

bool checker_verify(checker *check, const mica_op *op, mica_str *complaint) {
  mica_capture *capture = mica_capture_begin(check->context);
  const bool is_valid = mica_op_verify(op);
  if (complaint && !is_valid)
    *complaint = capture_end_with_message(capture, check->work);
  else
    mica_capture_end(capture, mica_context_is_halted(check->context));
  return is_valid;
}

mica_loc checker_locate(const mica_op_kind *kind, const char *member) {
  return kind->dialect ? dialect_locate(kind->dialect, kind->name.data, member, NULL, MICA_LOC_UNKNOWN)
                       : MICA_LOC_UNKNOWN;
}

static void erase_op(void *op) {
  mica_op_erase(op);
}

mica_op *erase_with(mica_arena *arena, mica_op *op) {
  mica_arena_defer(arena, erase_op, op);
  return op;
}

mica_op *checker_copy(checker *check, const mica_op *program) {
  return erase_with(check->work, mica_op_clone(program, NULL));
}
