// Runs any structured op, by counting through its loops in row-major order.
//
// Most maps are linear and plainly stay in bounds. The position of an operand's element then moves by a fixed amount
// whenever a given loop steps, so a point costs one addition for each operand. Other maps are evaluated at each point.
#include "machine/structured.h"

#include "data/array.h"
#include "ir/misuse.h"
#include "shape/structured.h"

#include <mica/affine.h>

// Where an operand is being read or written.
typedef struct cursor {
  mica_array *array; // NULL for an input that is passed whole.
  const mica_attr *map;
  bool is_read;
  uint64_t position;
  uint64_t *moves; // For each loop, as it steps and those inside it start again. NULL if the map must be evaluated.
  int64_t *indices;
} cursor;

typedef struct nest_run {
  mica_machine *machine;
  const mica_op *op;
  const mica_structure *nest;
  const mica_datum *operands;
  cursor *cursors;
  int64_t *sizes, *point;
} nest_run;

// Operands

static mica_array *create_like(mica_machine *machine, const mica_type *type, const int64_t *shape) {
  return mica_array_create(machine, mica_type_element(type), shape, mica_type_rank(type), MICA_STORAGE_VALUE);
}

// An init that is a tensor is copied to its result, where the collector can see it.
static bool open_cursor(const nest_run *run, size_t operand, mica_datum *results) {
  const mica_type *type = op_operand(run->op, operand)->type;
  const mica_datum *datum = &run->operands[operand];
  cursor *opened = &run->cursors[operand];
  *opened = (cursor){.map = run->nest->maps[operand], .is_read = run->nest->body->arguments[operand]->value.first_use};
  if (!structured_indexes(type))
    return true;
  mica_array *given = datum->kind == MICA_DATUM_ARRAY ? datum->as.array : NULL;
  opened->indices = MICA_SCRATCH(run->machine->context, int64_t, mica_type_rank(type));
  if (operand < run->nest->input_count || mica_type_kind_of(type) == MICA_TYPE_MEMREF) {
    opened->array = given;
    return true;
  }
  opened->array = create_like(run->machine, type, given ? mica_array_shape(given) : mica_type_shape(type));
  if (!mica_datum_set_array(&results[operand - run->nest->input_count], opened->array))
    return false;
  return !given || mica_structure_overwrites(run->nest, operand) || mica_array_copy(opened->array, given);
}

static const int64_t *shape_of(const nest_run *run, size_t operand) {
  const mica_array *array = run->cursors[operand].array;
  return array ? mica_array_shape(array) : mica_type_shape(op_operand(run->op, operand)->type);
}

static bool measure_loops(const nest_run *run) {
  for (size_t loop = 0; loop < run->nest->loop_count; loop++)
    run->sizes[loop] = MICA_DYNAMIC;
  for (size_t i = 0; i < run->nest->operand_count; i++)
    for (size_t dimension = 0; dimension < mica_attr_child_count(run->nest->maps[i]); dimension++) {
      const mica_attr *index = mica_attr_child(run->nest->maps[i], dimension);
      if (mica_affine_kind_of(index) != MICA_AFFINE_DIMENSION)
        continue;
      int64_t *size = &run->sizes[mica_affine_value(index)];
      if (*size != MICA_DYNAMIC && *size != shape_of(run, i)[dimension])
        return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED,
                                 "has a loop of size {} over dimension {} of operand {}, whose size is {}", *size,
                                 dimension, i, shape_of(run, i)[dimension]);
      *size = shape_of(run, i)[dimension];
    }
  return true;
}

// Positions

static bool locate(const nest_run *run, size_t operand) {
  cursor *moved = &run->cursors[operand];
  const int64_t *shape = shape_of(run, operand);
  if (mica_affine_evaluate(moved->map, run->point, moved->indices))
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "overflows or has a bad divisor in {}", moved->map);
  moved->position = 0;
  for (size_t i = 0; i < mica_attr_child_count(moved->map); i++) {
    if ((uint64_t)moved->indices[i] >= (uint64_t)shape[i])
      return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED,
                               "reaches index {} in dimension {} of operand {}, whose size is {}", moved->indices[i], i,
                               operand, shape[i]);
    moved->position = moved->position * (uint64_t)shape[i] + (uint64_t)moved->indices[i];
  }
  return true;
}

static bool is_linear(const mica_attr *affine) {
  const mica_affine_kind kind = mica_affine_kind_of(affine);
  bool holds = kind != MICA_AFFINE_MOD && kind != MICA_AFFINE_FLOOR_DIV && kind != MICA_AFFINE_CEIL_DIV;
  for (size_t i = 0; holds && i < mica_attr_child_count(affine); i++)
    holds = is_linear(mica_attr_child(affine, i));
  return holds && mica_affine_is_pure(affine);
}

// Finds how far each loop moves the cursor by taking one step along it from the first point.
static bool plan_moves(const nest_run *run, size_t operand) {
  cursor *planned = &run->cursors[operand];
  if (!is_linear(planned->map) || !structured_stays_within(planned->map, run->sizes, shape_of(run, operand)))
    return true;
  if (!locate(run, operand))
    return false;
  const uint64_t start = planned->position;
  uint64_t inner_span = 0;
  planned->moves = MICA_SCRATCH(run->machine->context, uint64_t, run->nest->loop_count);
  for (size_t loop = run->nest->loop_count; loop--;) {
    run->point[loop] = run->sizes[loop] > 1;
    if (!locate(run, operand))
      return false;
    run->point[loop] = 0;
    planned->moves[loop] = planned->position - start - inner_span;
    inner_span += (planned->position - start) * (uint64_t)(run->sizes[loop] - 1);
  }
  planned->position = start;
  return true;
}

// Goes on to the next point, if there is one.
static bool advance(const nest_run *run) {
  for (size_t loop = run->nest->loop_count; loop--; run->point[loop] = 0)
    if (++run->point[loop] < run->sizes[loop]) {
      for (cursor *moved = run->cursors; moved < run->cursors + run->nest->operand_count; moved++)
        moved->position += moved->moves ? moved->moves[loop] : 0;
      return true;
    }
  return false;
}

// Points

static bool run_point(const nest_run *run, const mica_region *body, mica_datum *arguments) {
  const size_t input_count = run->nest->input_count, operand_count = run->nest->operand_count;
  for (size_t i = 0; i < operand_count; i++) {
    const cursor *from = &run->cursors[i];
    if (UNLIKELY(!from->moves) && !locate(run, i))
      return false;
    if (!from->array)
      arguments[i] = run->operands[i];
    else if (from->is_read && !mica_array_get(from->array, from->position, &arguments[i]))
      return false;
  }
  const mica_datum *yielded = mica_machine_enter(run->machine, body);
  for (size_t i = input_count; yielded && i < operand_count; i++)
    if (!mica_array_set(run->cursors[i].array, run->cursors[i].position, &yielded[i - input_count]))
      return false;
  return yielded != NULL;
}

static bool run_points(const nest_run *run) {
  for (size_t loop = 0; loop < run->nest->loop_count; loop++)
    if (!run->sizes[loop])
      return true;
  for (size_t i = 0; i < run->nest->operand_count; i++)
    if (!plan_moves(run, i))
      return false;
  const mica_region *body = op_regions(run->op);
  mica_datum *arguments = mica_machine_arguments(run->machine, body);
  do {
    if (!run_point(run, body, arguments))
      return false;
  } while (advance(run));
  return true;
}

// Only then may an op with no shape to loop over give poison: with any shape at all, it would do no harm.
static bool is_harmless(const nest_run *run) {
  for (const mica_op *op = run->nest->body->first; op; op = op->next)
    if (!mica_op_is_speculatable(op))
      return false;
  return !mica_op_effects(run->op);
}

static bool run_nest(const nest_run *run, mica_datum *results) {
  if (has_shapeless_operand(run->op, run->operands, run->nest->operand_count)) {
    for (size_t i = 0; i < op_result_count(run->op); i++)
      results[i] = (mica_datum){0};
    return is_harmless(run) ||
           MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "has poison for an operand that it loops over");
  }
  for (size_t i = 0; i < run->nest->operand_count; i++)
    if (!open_cursor(run, i, results))
      return false;
  return measure_loops(run) && run_points(run);
}

static bool evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const loop_point outer = machine->point;
  nest_run run = {.machine = machine, .op = op, .nest = mica_op_structure(op), .operands = operands};
  if (run.nest) {
    run.cursors = MICA_NEW(machine->scratch, cursor, run.nest->operand_count);
    run.sizes = MICA_NEW(machine->scratch, int64_t, run.nest->loop_count);
    run.point = MICA_NEW(machine->scratch, int64_t, run.nest->loop_count);
    machine->point = (loop_point){run.point, run.nest->loop_count};
  }
  const bool has_run = run.nest && run_nest(&run, results);
  machine->point = outer;
  return has_run;
}

const mica_evaluation_interface structured_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate};

int64_t mica_machine_loop_index(const mica_machine *machine, size_t loop) {
  return loop < machine->point.loop_count ? machine->point.indices[loop] : 0;
}
