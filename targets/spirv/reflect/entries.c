// Builds each entry point once the whole binary is known: its execution modes, and the variables that it
// lists. A variable is described once and shared by the entry points that list it.
#include "reader.h"

#include <stdlib.h>

// What building the entry points needs beside the reader.
typedef struct entry_builder {
  reflect_reader *reader;
  reflect_records variables, reached;
  size_t number; // Of the entry point in hand, counting from 1.
} entry_builder;

static void charge(reflect_reader *reader, uint64_t cost) {
  reader->cost += cost;
  if (reader->cost > REFLECT_MAX_COST)
    reflect_fail(reader, "written out, the interface would pass the limit of %d MiB", REFLECT_MAX_COST >> 20);
}

static reflect_mode_operand constant_mode_operand(reflect_reader *reader, const reflect_constant *constant) {
  if (constant)
    return (reflect_mode_operand){constant->bits, constant->spec_id};
  reflect_fail(reader, "an operand of an execution mode has no defined value");
  return (reflect_mode_operand){NONE, NONE};
}

static reflect_mode_operand read_mode_operand(entry_builder *builder, size_t index) {
  reflect_reader *reader = builder->reader;
  if (reflect_opcode(reader) == SpvOpExecutionMode)
    return (reflect_mode_operand){reflect_operand(reader, index), NONE};
  reflect_record *record = reflect_id_operand(reader, index);
  reflect_reach(&builder->reached, record, builder->number);
  return record->type ? (reflect_mode_operand){NONE, NONE} : constant_mode_operand(reader, record->constant);
}

static mica_reflect_mode start_mode(reflect_reader *reader, uint32_t kind, size_t count) {
  charge(reader, (1 + count) * REFLECT_NODE_COST);
  return (mica_reflect_mode){kind, count, MICA_NEW(reader->result->arena, reflect_mode_operand, count)};
}

static mica_reflect_mode read_mode(entry_builder *builder) {
  reflect_reader *reader = builder->reader;
  const uint32_t kind = reflect_operand(reader, 1);
  const mica_reflect_mode mode = start_mode(reader, kind, reader->failed ? 0 : reflect_operand_count(reader) - 2);
  for (size_t i = 0; i < mode.operand_count; i++)
    mode.operands[i] = read_mode_operand(builder, 2 + i);
  return mode;
}

static bool has_workgroups(uint32_t model) {
  return model == SpvExecutionModelGLCompute || model == SpvExecutionModelKernel || model == SpvExecutionModelTaskNV ||
         model == SpvExecutionModelMeshNV || model == SpvExecutionModelTaskEXT || model == SpvExecutionModelMeshEXT;
}

// A constant that is decorated as the `WorkgroupSize` takes precedence over the mode, and may stand in for
// it.
static void override_local_size(entry_builder *builder, mica_reflect_entry *entry) {
  reflect_reader *reader = builder->reader;
  size_t index = 0;
  while (index < entry->mode_count && entry->modes[index].kind != SpvExecutionModeLocalSize &&
         entry->modes[index].kind != SpvExecutionModeLocalSizeId)
    index++;
  entry->mode_count += index == entry->mode_count;
  reader->at = reader->workgroup_size->start;
  entry->modes[index] = start_mode(reader, SpvExecutionModeLocalSize, 3);
  for (size_t i = 0; i < 3; i++)
    entry->modes[index].operands[i] =
        constant_mode_operand(reader, reflect_constant_part(reader->workgroup_size->constant, i));
  reflect_reach(&builder->reached, reader->workgroup_size, builder->number);
}

static void read_modes(entry_builder *builder, mica_reflect_entry *entry, const reflect_record *function) {
  reflect_reader *reader = builder->reader;
  const size_t entry_point = reader->at;
  for (const reflect_pending *mode = function->modes; mode; mode = mode->next)
    entry->mode_count++;
  entry->modes = MICA_NEW(reader->result->arena, mica_reflect_mode, entry->mode_count + 1);
  size_t index = entry->mode_count;
  for (const reflect_pending *mode = function->modes; mode && !reader->failed; mode = mode->next) {
    reader->at = mode->word;
    entry->modes[--index] = read_mode(builder);
  }
  if (reader->workgroup_size && has_workgroups(entry->model))
    override_local_size(builder, entry);
  reader->at = entry_point;
}

// Marks the variables that the current `OpEntryPoint` names after its own name.
static void mark_interface(reflect_reader *reader, mica_str name, size_t number) {
  for (size_t i = 3 + name.size / 4; i < reflect_operand_count(reader); i++)
    reflect_id_operand(reader, i)->listed_by = number;
}

// Even when everything is listed, one stage does not get the inputs and outputs of another.
static bool is_listed(const entry_builder *builder, const reflect_record *record) {
  if (record->reached_by == builder->number)
    return true;
  const uint64_t kind = record->variable->facts.kind;
  const bool of_another_stage = (kind == MICA_VARIABLE_INPUT || kind == MICA_VARIABLE_OUTPUT) &&
                                builder->reader->result->entry_count > 1 && record->listed_by != builder->number;
  return builder->reader->options.reference_all_resources && !of_another_stage;
}

static void check_variable(reflect_reader *reader, const reflect_record *record) {
  const mica_reflect_variable *variable = record->variable;
  reader->at = variable->fault.cause ? variable->fault.word : record->start;
  if (variable->fault.cause)
    reflect_fail(reader, "%s", variable->fault.cause);
  charge(reader, REFLECT_NODE_COST + variable->name.size + variable->type->cost);
}

static void list_variables(entry_builder *builder, mica_reflect_entry *entry) {
  reflect_reader *reader = builder->reader;
  const reflect_records *all = &builder->variables;
  if (!reflect_spend(reader, all->count))
    return;
  size_t count = 0;
  for (size_t i = 0; i < all->count; i++)
    count += is_listed(builder, all->items[i]);
  entry->variables = MICA_NEW(reader->result->arena, const mica_reflect_variable *, count);
  for (size_t i = 0; i < all->count; i++) {
    if (!is_listed(builder, all->items[i]))
      continue;
    check_variable(reader, all->items[i]);
    entry->variables[entry->variable_count++] = all->items[i]->variable;
  }
}

static void build_entry(entry_builder *builder, mica_reflect_entry *entry) {
  reflect_reader *reader = builder->reader;
  reflect_record *function = reflect_id_operand(reader, 1);
  entry->model = reflect_operand(reader, 0);
  entry->name = reflect_string_operand(reader, 2);
  if (!function->start)
    reflect_fail(reader, "the entry point is function %u, but the binary ends without it", function->id);
  else if ((reader->words[function->start] & SpvOpCodeMask) != SpvOpFunction)
    reflect_fail(reader, "the entry point is id %u, which is not a function", function->id);
  mark_interface(reader, entry->name, builder->number);
  builder->reached.count = 0;
  reflect_reach(&builder->reached, function, builder->number);
  read_modes(builder, entry, function);
  reflect_reach_onwards(reader, &builder->reached, builder->number);
  list_variables(builder, entry);
  if (reader->options.combine_image_samplers)
    reflect_combine_samplers(reader, entry);
}

static int compare_ids(const void *left, const void *right) {
  const uint32_t a = (*(reflect_record *const *)left)->id, b = (*(reflect_record *const *)right)->id;
  return (a > b) - (a < b);
}

static void describe_variables(reflect_reader *reader, reflect_records *variables) {
  for (const reflect_pending *global = reader->globals; global && !reader->failed; global = global->next) {
    reader->at = global->word;
    reflect_record *record = reflect_id_operand(reader, 1);
    record->variable = reflect_describe_variable(reader, record);
    if (record->variable)
      variables->items[variables->count++] = record;
  }
  qsort(variables->items, variables->count, sizeof *variables->items, compare_ids);
}

void reflect_build_entries(reflect_reader *reader) {
  mica_reflection *result = reader->result;
  entry_builder builder = {
      .reader = reader,
      .variables.items = MICA_NEW(reader->scratch, reflect_record *, reader->record_count),
      .reached.items = MICA_NEW(reader->scratch, reflect_record *, reader->record_count),
      .number = result->entry_count,
  };
  describe_variables(reader, &builder.variables);
  result->entries = MICA_NEW(result->arena, mica_reflect_entry, result->entry_count);
  for (const reflect_pending *entry = reader->entries; entry && !reader->failed;
       entry = entry->next, builder.number--) {
    reader->at = entry->word;
    build_entry(&builder, &result->entries[builder.number - 1]);
  }
}
