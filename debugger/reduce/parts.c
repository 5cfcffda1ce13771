// Cuts that take a part off an op: an attribute, an operand or a result. Where no table or interface says what goes
// with that part, they follow MLIR's conventions, and leave it to the verifier and the judge to refuse a wrong guess.
#include "reduce/cut.h"

#include <mica/elements.h>
#include <mica/kind.h>
#include <mica/structured.h>

// Attributes

const mica_attr *cut_attr(const mica_op *op, const char *name) {
  const mica_attr *property = mica_dictionary_find(mica_op_properties(op), mica_str_from(name));
  return property ? property : mica_dictionary_find(mica_op_discardable(op), mica_str_from(name));
}

void cut_set_attr(mica_op *op, const char *name, const mica_attr *value) {
  const mica_attr *properties = mica_op_properties(op),
                  *key = mica_attr_string(mica_op_context(op), mica_str_from(name));
  if (mica_op_has_trait(op, MICA_TRAIT_UNREGISTERED) && mica_dictionary_find(properties, mica_str_from(name))) {
    properties = mica_dictionary_with(properties, key, value);
    mica_op_set_properties(op, mica_dictionary_count(properties) ? properties : NULL);
  } else {
    mica_op_set_attr(op, name, value);
  }
}

void find_discardable_attrs(mica_op *root, mica_list *sites) {
  for (mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    for (size_t i = 0; i < mica_dictionary_count(mica_op_discardable(op)); i++)
      cut_add_site(sites, (cut_site){op, .index = i});
}

void erase_discardable_attr(const cut_site *site, cut_choice choice) {
  (void)choice;
  const mica_attr *attrs = mica_op_discardable(site->op);
  mica_op_set_discardable(site->op, mica_dictionary_with(attrs, mica_dictionary_name(attrs, site->index), NULL));
}

static bool can_go(const mica_op *op, const mica_attr *name, const mica_attr *value) {
  const mica_field *field = mica_op_kind_find_field(mica_op_kind_of(op), mica_attr_string_value(name).data);
  return !field || (value != mica_field_default(field) &&
                    (mica_field_default(field) || mica_field_arity_of(field) == MICA_ARITY_OPTIONAL));
}

void find_optional_properties(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root) {
    const mica_attr *properties = mica_op_properties(op);
    for (size_t i = 0; i < mica_dictionary_count(properties); i++)
      if (can_go(op, mica_dictionary_name(properties, i), mica_dictionary_value(properties, i)))
        cut_add_site(sites, (cut_site){op, .index = i});
  }
}

void erase_property(const cut_site *site, cut_choice choice) {
  (void)choice;
  const mica_attr *name = mica_dictionary_name(mica_op_properties(site->op), site->index);
  cut_set_attr(site->op, mica_attr_string_value(name).data, NULL);
}

// Operands

static bool has_optional_operand(const mica_op *op, size_t index) {
  const char *name = mica_use_field(mica_op_use(op, index), NULL);
  const mica_field_arity arity =
      name ? mica_field_arity_of(mica_op_kind_find_field(mica_op_kind_of(op), name)) : MICA_ARITY_MANY;
  return arity == MICA_ARITY_OPTIONAL || arity == MICA_ARITY_MANY;
}

// A registered terminator's operands go with the results or arguments that they become.
void find_operands(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    for (size_t i = 0; !mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) && i < mica_op_operand_count(op); i++)
      if (has_optional_operand(op, i))
        cut_add_site(sites, (cut_site){op, .index = i});
}

static void shorten_segment(mica_op *op, size_t operand) {
  const mica_attr *segments = cut_attr(op, "operandSegmentSizes");
  const size_t count = mica_attr_kind_of(segments) == MICA_ATTR_DENSE_ARRAY ? mica_elements_count(segments) : 0;
  int64_t *sizes = MICA_SCRATCH(mica_op_context(op), int64_t, count + 1);
  for (size_t i = 0, start = 0; i < count; i++) {
    const size_t size = (size_t)mica_elements_int(segments, i);
    sizes[i] = (int64_t)(size - (operand - start < size));
    start += size;
  }
  if (count)
    cut_set_attr(op, "operandSegmentSizes", mica_attr_int_array(mica_elements_type(segments), sizes, count));
}

static void remove_operand(mica_op *op, size_t index) {
  size_t place;
  const char *field = mica_use_field(mica_op_use(op, index), &place);
  if (field) {
    mica_op_splice_field(op, field, place, 1, NULL, 0);
  } else {
    mica_op_splice_operands(op, index, 1, NULL, 0);
    shorten_segment(op, index);
  }
}

// The map is in whichever property has them all. An op whose maps follow from its name has none.
static void remove_indexing_map(mica_op *op, const mica_structured_interface *structured, size_t index) {
  const mica_attr *maps = structured->indexing_maps(op);
  mica_list *others = mica_list_create(mica_context_scratch(mica_op_context(op)));
  for (size_t i = 0; i < mica_attr_child_count(maps); i++)
    if (i != index)
      mica_list_push(others, mica_attr_child(maps, i));
  for (size_t i = 0; maps && mica_op_kind_field(mica_op_kind_of(op), MICA_FIELD_ATTR, i); i++)
    if (mica_op_property(op, i) == maps)
      mica_op_set_property(op, i,
                           mica_attr_array(mica_op_context(op), mica_list_items(others), mica_list_count(others)));
}

void erase_operand(const cut_site *site, cut_choice choice) {
  (void)choice;
  const mica_structured_interface *structured = mica_op_interface(site->op, MICA_INTERFACE_STRUCTURED);
  if (structured && mica_op_entry(site->op, 0) && mica_op_verify(site->op)) {
    remove_indexing_map(site->op, structured, site->index);
    erase_argument(&(cut_site){site->op, mica_op_entry(site->op, 0), site->index}, CHOOSE_CONSTANT);
  }
  remove_operand(site->op, site->index);
}

// Results. What belongs to one is as far from the end of its list: the operand that each region yields and, in a loop
// or a structured op, the operand that it starts from and the argument that carries it.

void find_region_results(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    for (size_t i = 0; mica_op_region_count(op) && !mica_op_successor_count(op) && i < mica_op_result_count(op); i++)
      cut_add_site(sites, (cut_site){op, .index = i});
}

static void replace_without_result(mica_op *op, size_t dropped) {
  const size_t count = mica_op_result_count(op);
  mica_op *copy = mica_op_allocate(mica_op_kind_of(op), mica_op_loc(op), mica_op_operand_count(op), count - 1, 0,
                                   mica_op_region_count(op));
  mica_value **results = mica_op_results(op);
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    mica_op_make_operand(copy, i, mica_op_operand(op, i));
  for (size_t i = 0; i < count; i++)
    results[i] = i == dropped ? NULL : mica_op_make_result(copy, i - (i > dropped), mica_value_type(results[i]));
  mica_op_finish(copy);
  mica_op_set_properties(copy, mica_op_properties(op));
  mica_op_set_discardable(copy, mica_op_discardable(op));
  mica_op_insert(copy, mica_op_block(op), op);
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    mica_region_move_blocks(mica_op_region(op, i), mica_op_region(copy, i), NULL);
  mica_op_replace(op, results, count);
}

static void stop_carrying(mica_op *op, size_t from_end) {
  if (mica_op_operand_count(op) < from_end)
    return;
  const size_t operand = mica_op_operand_count(op) - from_end;
  for (size_t i = 0; !mica_op_interface(op, MICA_INTERFACE_STRUCTURED) && i < mica_op_region_count(op); i++) {
    mica_block *entry = mica_op_entry(op, i);
    if (!entry || mica_block_argument_count(entry) < from_end)
      continue;
    const size_t argument = mica_block_argument_count(entry) - from_end;
    mica_value_replace_uses(mica_block_argument(entry, argument), mica_op_operand(op, operand));
    mica_block_erase_argument(entry, argument);
  }
  erase_operand(&(cut_site){op, .index = operand}, CHOOSE_FIRST);
}

// With CHOOSE_ARGUMENT the result is taken to be carried.
void erase_region_result(const cut_site *site, cut_choice choice) {
  mica_op *op = site->op;
  mica_value *result = mica_op_result(op, site->index);
  mica_value *stand_in = mica_value_first_use(result) ? cut_stand_in(op, mica_value_type(result), CHOOSE_LAST) : NULL;
  if (stand_in)
    mica_value_replace_uses(result, stand_in);
  if (mica_value_first_use(result))
    return;
  const size_t from_end = mica_op_result_count(op) - site->index;
  if (choice == CHOOSE_ARGUMENT)
    stop_carrying(op, from_end);
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i)) {
      mica_op *last = mica_block_last_op(block);
      if (last && !mica_op_successor_count(last) && mica_op_operand_count(last) >= from_end)
        remove_operand(last, mica_op_operand_count(last) - from_end);
    }
  replace_without_result(op, site->index);
}
