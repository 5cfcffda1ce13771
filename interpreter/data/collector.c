// Frees the arrays and wide integers that a program can no longer reach, by marking and sweeping. That is why hooks can
// copy datums as plain structs. It runs only as control takes an edge, when all that is live is in a frame.
//
// Heap memory that is out of reach and was never freed has leaked, so marking finds leaks too.
#include "data/array.h"

enum { LEAST_BETWEEN_COLLECTIONS = 4 << 20 };

void *box_create(mica_machine *machine, size_t size, bool is_array) {
  box *made = heap_allocate_zeroed(machine->context, size);
  *made = (box){.older = machine->boxes, .is_array = is_array};
  box_resize(machine, made, size);
  return machine->boxes = made;
}

void box_resize(mica_machine *machine, box *holder, size_t size) {
  machine->box_bytes += size - holder->size;
  holder->size = size;
  if (machine->box_bytes > machine->collect_at || machine->context->halted)
    machine->look_at = 0;
}

static void mark(mica_list *unvisited, box *found) {
  if (found->is_array && !found->is_marked)
    mica_list_push(unvisited, found);
  found->is_marked = true;
}

static void mark_all(mica_list *unvisited, const mica_datum *data, size_t count) {
  for (const mica_datum *datum = data; count--; datum++)
    if (datum->kind == MICA_DATUM_ARRAY)
      mark(unvisited, &datum->as.array->header);
    else if (datum->kind == MICA_DATUM_NUMBER && datum->as.number.width > INLINE_BITS)
      mark(unvisited, (box *)datum->as.number.bits.heap - 1);
}

// Returns how many bytes of roots it read.
static size_t mark_roots(const mica_machine *machine, mica_list *unvisited) {
  size_t count = machine->states.count + machine->on_stack.count;
  for (const frame *call = machine->frame; call; count += call->code->slot_count, call = call->caller)
    mark_all(unvisited, call->slots, call->code->slot_count);
  for (const code *known = machine->latest_code; known; count += known->constant_count, known = known->older)
    mark_all(unvisited, known->constants, known->constant_count);
  for (size_t i = 0; i < machine->states.count; i++)
    mark_all(unvisited, machine->states.items[i], 1);
  for (size_t i = 0; i < machine->on_stack.count; i++)
    mark(unvisited, &machine->on_stack.items[i]->header);
  return count * sizeof(mica_datum);
}

static void mark_onward(mica_list *unvisited) {
  for (const mica_array *array; (array = mica_list_pop(unvisited));)
    if (array->view)
      mark(unvisited, &array->view->base->header);
    else if (!array_is_packed(array) && array->elements)
      mark_all(unvisited, array->elements, array->count);
}

// What the host made is its own. Nor can memory leak from an op that does not allocate, though the machine may run it
// by making a copy.
static void note_if_leaked(mica_machine *machine, const mica_array *lost) {
  if (!machine->leaks || lost->storage != MICA_STORAGE_HEAP || !lost->elements || lost->is_judged || !lost->maker ||
      !(mica_op_effects(lost->maker) & MICA_EFFECT_ALLOCATE))
    return;
  leak *found = mica_map_get(machine->leak_by_op, lost->maker);
  if (!found) {
    mica_map_set(machine->leak_by_op, lost->maker, found = MICA_NEW(&machine->lasting, leak, 1));
    mica_list_push(machine->leaks, found);
  }
  *found = (leak){lost->maker, found->count + 1};
}

static void sweep(mica_machine *machine) {
  for (box **link = &machine->boxes, *current; (current = *link);) {
    if (current->is_marked) {
      current->is_marked = false;
      link = &current->older;
      continue;
    }
    *link = current->older;
    if (current->is_array) {
      note_if_leaked(machine, (mica_array *)current);
      array_release((mica_array *)current);
    }
    box_resize(machine, current, 0);
    heap_free(machine->context, current);
  }
}

void boxes_collect(mica_machine *machine) {
  const mica_mark start = arena_mark(&machine->stack);
  mica_list *unvisited = mica_list_create(&machine->stack);
  const size_t root_bytes = mark_roots(machine, unvisited);
  mark_onward(unvisited);
  arena_rewind(&machine->stack, start);
  sweep(machine);
  machine->collect_at = 2 * machine->box_bytes + root_bytes + LEAST_BETWEEN_COLLECTIONS;
}

void boxes_free(mica_machine *machine) {
  sweep(machine);
}

// Nothing is swept, since the host may hold more than it passed.
bool boxes_check_leaks(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                       const mica_datum *results) {
  const mica_mark start = arena_mark(&machine->stack);
  mica_list *unvisited = mica_list_create(&machine->stack);
  mark_roots(machine, unvisited);
  mark_all(unvisited, arguments, mica_type_input_count(mica_op_function_type(function)));
  mark_all(unvisited, results, mica_type_result_count(mica_op_function_type(function)));
  mark_onward(unvisited);
  arena_rewind(&machine->stack, start);
  for (box *current = machine->boxes; current; current = current->older) {
    if (current->is_array && !current->is_marked)
      note_if_leaked(machine, (mica_array *)current);
    if (current->is_array)
      ((mica_array *)current)->is_judged = true;
    current->is_marked = false;
  }
  const bool has_none = !mica_list_count(machine->leaks);
  for (const leak *found; (found = mica_list_pop(machine->leaks));)
    if (found->count == 1)
      MICA_OP_ERROR(found->maker, "allocates memory that is never freed");
    else
      MICA_OP_ERROR(found->maker, "allocates memory that is never freed, {} times", found->count);
  mica_map_clear(machine->leak_by_op);
  return has_none;
}
