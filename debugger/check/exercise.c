// The order of a check. Each op is first made alone, which shows its syntax and its claims and fills the stock.
// Programs are then made around it for its folds and patterns. Rules come before those, since they are tried in more
// depth.
#include "check/draft.h"

#include "definition/registry.h"
#include "rewrite/rule.h"
#include "support/table.h"

#include <mica/print.h>

#include <string.h>

enum {
  DEFAULT_PROGRAMS = 200,
  MOST_PROGRAMS = 1 << 20,
  ROW_LIMIT = 64,
  CLAIM_ROW_LIMIT = 400,
  PROGRAMS_PER_MODEL = 5,
  GUESSES_PER_MODEL = 40,
  HELPER_SHARE = 4, // The ops of other dialects get this much less.
};

// Few, so that one op's results often suit another.
static const theme themes[] = {
    {{4, 8, 1}, {MICA_FLOAT_F32, MICA_FLOAT_F16, MICA_FLOAT_F64}},
    {{32, 64, INDEX_WIDTH}, {MICA_FLOAT_F32, MICA_FLOAT_F64, MICA_FLOAT_F16}},
};

// Single ops

static void examine_claims(checker *check, mica_op *program) {
  static probe_fn *const probes[] = {probe_speculation, probe_commutation, probe_effects, probe_ranges};
  check->row_limit = CLAIM_ROW_LIMIT;
  for (size_t i = 0; i < MICA_COUNT(probes); i++)
    examine(check, probes[i], program);
}

static void count_program(checker *check, const mica_op *program) {
  check->program_count++;
  checker_note_ops(check, program, PROGRESS_MET);
}

static mica_op *first_of_kind(const mica_op *root, const mica_op_kind *kind) {
  const mica_op *function = mica_block_first_op(mica_op_entry(root, 0));
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_kind_of(op) == kind && op != function)
      return op;
  return NULL;
}

// A region that the custom form does not show follows from the rest of the op, so the parser knows better than a guess.
static bool hides_its_regions(checker *check, const mica_op *op) {
  if (!mica_op_region_count(op) || !mica_op_entry(op, 0))
    return false;
  const mica_str text =
      mica_op_text(op, &(mica_print_options){MICA_PRINT_OPTIONS, .verified = true, .local_scope = true}, check->work);
  return !memchr(text.data, '\n', text.size);
}

// Makes a guess at an op, and keeps it if it is valid and new. Returns its program, or NULL.
static mica_op *add_model(checker *check, const mica_op_kind *kind, size_t turn, mica_string_map *seen) {
  draft program = draft_begin(check, &themes[turn % MICA_COUNT(themes)]);
  const mica_op *op = guess_op(&program, &(op_request){.kind = kind});
  if (!op || !draft_finish(&program, op))
    return NULL;
  const mica_print_options generic = {MICA_PRINT_OPTIONS, .generic = true, .verified = true};
  if (mica_string_map_set(seen, mica_op_text(program.module, &generic, check->work), seen))
    return NULL;
  mica_op *kept = hides_its_regions(check, op) ? read_back(check, program.module) : mica_op_clone(program.module, NULL);
  if (!kept)
    return NULL;
  erase_with(check->arena, kept);
  stock_add(check, first_of_kind(kept, kind));
  return kept;
}

static void stock_op(checker *check, const mica_op_kind *kind) {
  const bool is_subject = kind->dialect == check->dialect;
  const size_t wanted = check->options.programs / PROGRAMS_PER_MODEL / (is_subject ? 1 : HELPER_SHARE) + 1;
  mica_arena *arena = mica_arena_create(check->context);
  mica_string_map *seen = mica_string_map_create(arena);
  size_t found = 0;
  checker_reseed(check, check->subject = kind->name.data);
  for (size_t turn = 0; turn < wanted * GUESSES_PER_MODEL && found < wanted && checker_goes_on(check); turn++) {
    const marks taken = checker_mark(check);
    mica_op *program = add_model(check, kind, turn, seen);
    found += program != NULL;
    if (program && is_subject) {
      count_program(check, program);
      examine(check, probe_syntax, program);
      examine_claims(check, program);
    }
    checker_rewind(check, taken);
  }
  mica_arena_destroy(arena);
}

// Such an op comes about only as a part of another.
static bool needs_a_parent(const mica_op_kind *kind) {
  return kind_has(kind, MICA_TRAIT_PARENT);
}

static void stock_dialect(checker *check, const mica_dialect *dialect) {
  const char *name;
  for (size_t i = 0; (name = mica_dialect_op_name(dialect, i)); i++) {
    const mica_op_kind *kind = mica_op_kind_get(check->context, mica_str_from(name));
    if (kind && !needs_a_parent(kind))
      stock_op(check, kind);
  }
}

// A type rides on an argument, and an attribute on the function.
static void exercise_schema(checker *check, const attr_schema *schema) {
  checker_reseed(check, check->subject = schema->name.data);
  for (size_t turn = 0; turn <= check->options.programs / PROGRAMS_PER_MODEL && checker_goes_on(check); turn++) {
    const marks taken = checker_mark(check);
    draft program = draft_begin(check, &themes[turn % MICA_COUNT(themes)]);
    mica_capture *capture = mica_capture_begin(check->context);
    const mica_attr *instance = guess_instance(&program, schema);
    mica_capture_end(capture, false);
    mica_op_set_attr(program.function, "sample", instance);
    if (instance && draft_finish(&program, program.function)) {
      check->program_count++;
      checker_note(check, schema->name, PROGRESS_JUDGED);
      examine(check, probe_syntax, program.module);
    }
    checker_rewind(check, taken);
  }
}

// Programs

static void exercise_op(checker *check, const mica_op_kind *kind) {
  enum { DEPTHS = 3 };
  const mica_list *models = mica_map_get(check->stock_by_kind, kind);
  checker_reseed(check, check->subject = kind->name.data);
  for (size_t turn = 0; models && turn < check->options.programs && checker_goes_on(check); turn++) {
    const marks taken = checker_mark(check);
    draft program = draft_begin(check, themes);
    mica_capture *capture = mica_capture_begin(check->context);
    const mica_op *op = draft_add_copy(&program, checker_pick(check, models), turn % DEPTHS);
    mica_capture_end(capture, false);
    if (draft_finish(&program, op)) {
      count_program(check, program.module);
      check->row_limit = ROW_LIMIT;
      examine(check, probe_rewrites, program.module);
      if (mica_op_interface(op, MICA_INTERFACE_SPECULATION))
        examine(check, probe_speculation, program.module);
    }
    checker_rewind(check, taken);
  }
}

// Whether an op can be lifted out of its program, and is small enough to be run often.
static bool is_model(const mica_op *op) {
  enum { LARGEST = 40 };
  size_t size = 0;
  for (const mica_op *inner = op; inner && size <= LARGEST; inner = mica_op_walk_next(inner, op, true))
    size++;
  return size <= LARGEST && !mica_op_has_trait(op, MICA_TRAIT_SYMBOL) && !needs_a_parent(mica_op_kind_of(op)) &&
         !mica_op_has_trait(mica_op_parent(op), MICA_TRAIT_GRAPH);
}

static void take_samples(checker *check) {
  for (size_t i = 0; i < check->options.sample_count; i++) {
    const marks taken = checker_mark(check);
    mica_op *program = checker_copy(check, check->options.samples[i]);
    mica_span span = {0};
    mica_loc_find_span(check->context, mica_op_loc(program), &span);
    check->subject = span.file ? mica_attr_string_value(span.file).data : "a sample";
    check->row_limit = ROW_LIMIT;
    count_program(check, program);
    if (check->dialect)
      examine(check, probe_syntax, program);
    examine(check, probe_rewrites, program);
    judge_meaning(check, program, program, &(finding){0}); // To learn which of its ops run.
    checker_rewind(check, taken);
    MICA_EACH_NESTED_OP (op, check->options.samples[i])
      if (is_model(op))
        stock_add(check, op);
  }
}

// What there is to exercise

static void list_schemas(checker *check, const void *tables, bool are_types, mica_list *schemas) {
  const mica_attr_def *table; // An enum's table starts alike.
  for (size_t i = 0; (table = mica_table_at(tables, i)); i++) {
    const attr_schema *schema = schema_get(check->context, are_types, mica_str_from(table->name), MICA_LOC_UNKNOWN);
    if (schema)
      mica_list_push(schemas, schema);
  }
}

static void admit_types(checker *check, const mica_dialect *dialect) {
  for (size_t i = 0; mica_dialect_part(dialect, i); i++)
    list_schemas(check, mica_dialect_part(dialect, i)->types, true, check->schemas);
}

static void exercise_patterns(checker *check, inventory *all) {
  const pattern *candidate;
  for (size_t i = 0; (candidate = mica_list_at(check->canonical->all, i)); i++) {
    if (!checker_owns(check, candidate))
      continue;
    mica_list_push(all->rewrites, candidate->def.name);
    if (candidate->rule)
      exercise_rule(check, candidate);
  }
}

static void exercise_schemas(checker *check, inventory *all) {
  mica_list *schemas = mica_list_create(check->arena);
  const mica_dialect_def *part;
  for (size_t i = 0; (part = mica_dialect_part(check->dialect, i)); i++) {
    list_schemas(check, part->types, true, schemas);
    list_schemas(check, part->attrs, false, schemas);
    list_schemas(check, part->enums, false, schemas);
  }
  const attr_schema *schema;
  for (size_t i = 0; (schema = mica_list_at(schemas, i)); i++) {
    mica_list_push(all->attrs, schema->name.data);
    exercise_schema(check, schema);
  }
}

static void exercise_ops(checker *check, inventory *all) {
  const char *name;
  for (size_t i = 0; (name = mica_dialect_op_name(check->dialect, i)); i++) {
    const mica_op_kind *kind = mica_op_kind_get(check->context, mica_str_from(name));
    mica_list_push(all->ops, name);
    if (kind->def.fold && !kind_has(kind, MICA_TRAIT_CONSTANT))
      mica_list_push(all->rewrites, mica_arena_copy(check->arena, CHECKER_FORMAT(check, "fold %s", name)).data);
    exercise_op(check, kind);
  }
}

static void exercise_dialect(checker *check, inventory *all) {
  const char *rest = mica_dialect_part(check->dialect, 0)->depends;
  admit_types(check, check->dialect);
  for (mica_str name; rest && (name = next_dependency(&rest)).size;)
    stock_dialect(check, registry_find_dialect(check->context, name));
  exercise_schemas(check, all);
  stock_dialect(check, check->dialect);
  exercise_patterns(check, all);
  take_samples(check);
  exercise_ops(check, all);
}

static void exercise_rule_file(checker *check, inventory *all) {
  const pattern *candidate;
  mica_map *admitted = mica_map_create(check->arena);
  for (size_t i = 0; (candidate = mica_list_at(check->canonical->all, i)); i++) {
    const mica_dialect *dialect = checker_owns(check, candidate) ? candidate->rule->match->op->dialect : NULL;
    if (dialect && !mica_map_set(admitted, dialect, dialect))
      admit_types(check, dialect);
  }
  exercise_patterns(check, all);
  take_samples(check);
}

// A whole check

static bool find_host(checker *check) {
  const mica_dialect *host = check->options.host ? mica_dialect_find(check->context, check->options.host) : NULL;
  const char *name;
  for (size_t i = 0; host && (name = mica_dialect_op_name(host, i)); i++) {
    const mica_op_kind *kind = mica_op_kind_get(check->context, mica_str_from(name));
    const mica_op_kind **role = !kind                                 ? NULL
                                : kind_has(kind, MICA_TRAIT_FUNCTION) ? &check->function
                                : kind_has(kind, MICA_TRAIT_RETURN)   ? &check->exit
                                : kind_has(kind, MICA_TRAIT_CALL)     ? &check->call
                                                                      : NULL;
    if (role && !*role)
      *role = kind;
  }
  return (check->function && check->exit && check->call) ||
         MICA_ERROR_AT(check->context, MICA_LOC_UNKNOWN,
                       "a check needs a host dialect with a function, a return and a call, and '{}' is none",
                       check->options.host);
}

static bool run_check(checker check, const mica_check_options *options, const char *title,
                      void (*exercise)(checker *, inventory *)) {
  table_read(&check.options, sizeof check.options, options);
  const uint64_t programs = check.options.programs;
  check.options.programs = !programs ? DEFAULT_PROGRAMS : programs < MOST_PROGRAMS ? programs : MOST_PROGRAMS;
  if (!find_host(&check) || !(check.canonical = mica_patterns_canonical(check.context)))
    return false;
  mica_arena *arena = check.arena = mica_arena_create(check.context);
  check.work = mica_arena_create(check.context);
  check.schemas = mica_list_create(arena);
  mica_map **const maps[] = {&check.stock_by_kind, &check.stock_by_type, &check.terminators, &check.numbers[0],
                             &check.numbers[1]};
  for (size_t i = 0; i < MICA_COUNT(maps); i++)
    *maps[i] = mica_map_create(arena);
  check.progress = mica_string_map_create(arena);
  check.reported = mica_string_map_create(arena);
  inventory all = {mica_list_create(arena), mica_list_create(arena), mica_list_create(arena)};
  exercise(&check, &all);
  if (check.options.write && checker_goes_on(&check))
    write_coverage(&check, title, &all);
  const bool is_sound = !mica_string_map_count(check.reported) && checker_goes_on(&check);
  mica_arena_destroy(check.work);
  mica_arena_destroy(arena);
  return is_sound;
}

bool mica_dialect_exercise(mica_dialect *dialect, const mica_check_options *options) {
  return mica_dialect_check(dialect) && run_check((checker){dialect->context, .dialect = dialect}, options,
                                                  mica_dialect_name(dialect), exercise_dialect);
}

bool mica_rules_exercise(mica_context *context, const mica_source *rules, const mica_check_options *options) {
  return rules && mica_patterns_extend_canonical(context, rules) &&
         run_check((checker){context, .rule_file = rules}, options, mica_source_name(rules), exercise_rule_file);
}
