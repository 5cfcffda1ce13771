// Makes an op from the parts that its custom syntax gave.
//
// Its recipe follows from its kind, from the order of its parts, and from its types. A file has few such shapes and
// repeats them endlessly, so recent recipes are kept, and most ops are made with no sorting and no inference.
#include "op/recipe.h"

#include "ir/links.h"
#include "ir/storage.h"

enum {
  RECIPE_SLOTS = 1024,
  MOST_KEPT = 10, // Parts or types in a recipe that is kept.
  MOST_KEPT_PROPERTIES = 20,
};

typedef struct shape {
  size_t size;
  uint64_t words[2 + MOST_KEPT_PROPERTIES + 2 * MOST_KEPT];
} shape;

typedef struct kept_recipe {
  op_recipe recipe;
  uint32_t indices[MOST_KEPT];
  const mica_type *types[MOST_KEPT];
  shape key;
  const mica_attr *sizes[MOST_KEPT_PROPERTIES];
} kept_recipe;

void prepare_for_ops(mica_parser *parser) {
  VECTOR_RESERVE(parser->context, parser->parts, FIRST_STACK_SIZE);
  VECTOR_RESERVE(parser->context, parser->results, FIRST_STACK_SIZE);
  parser->recipes = MICA_NEW(&parser->arena, kept_recipe *, RECIPE_SLOTS);
}

// All of a property that inference can see. Only a `relate` hook looks at the value of a number or a name.
static uint64_t property_shape(const mica_op_kind *kind, const mica_attr *value) {
  if (kind->def.relate)
    return (uintptr_t)value;
  if (value->kind == MICA_ATTR_INTEGER || value->kind == MICA_ATTR_FLOAT || value->kind == MICA_ATTR_DENSE)
    return (uintptr_t)value->children[0] + 1;
  const bool is_name = value->kind == MICA_ATTR_SYMBOL_REF || (value->kind == MICA_ATTR_STRING && !value->child_count);
  return is_name ? (uintptr_t)value->class : (uintptr_t)value;
}

// Returns its hash.
static uint64_t find_shape(const op_draft *draft, const op_part *part, const op_part *end, shape *key) {
  uint64_t *next = key->words + 2, hash = key->words[0] = (uintptr_t)draft->kind, given = 0;
  for (size_t i = 0; i < kind_discardable_slot(draft->kind); i++)
    if (draft->properties[i]) {
      given |= (uint64_t)1 << i;
      hash += *next++ = property_shape(draft->kind, draft->properties[i]);
    }
  hash += key->words[1] = given;
  for (; part < end; part++) {
    uint64_t tag = (uint64_t)part->field << 32 | part->kind;
    if (part->kind <= PART_RESULT_TYPE)
      hash += *next++ = (uintptr_t)part->type;
    else if (UNLIKELY(part->kind == PART_GROUP))
      tag |= part->group_size << 8;
    hash = 3 * hash + (*next++ = tag);
  }
  key->size = (size_t)(next - key->words);
  return hash_mix(0, hash);
}

static bool is_same_shape(const shape *a, const shape *b) {
  uint64_t difference = a->size ^ b->size;
  for (size_t i = 0; i < b->size; i++)
    difference |= a->words[i] ^ b->words[i];
  return !difference;
}

static void keep(mica_parser *parser, kept_recipe **slot, const shape *key, const op_recipe *recipe) {
  const size_t types = recipe->totals[PART_OPERAND] + recipe->totals[PART_RESULT_TYPE];
  const size_t parts = parser->parts.count - parser->draft->first_part;
  const size_t slots = kind_discardable_slot(parser->draft->kind);
  if (types > MOST_KEPT)
    return;
  kept_recipe *kept = *slot = *slot ? *slot : MICA_NEW(&parser->arena, kept_recipe, 1);
  kept->key.size = key->size;
  memcpy(kept->key.words, key->words, key->size * sizeof *key->words);
  kept->recipe = *recipe;
  kept->recipe.indices = memcpy(kept->indices, recipe->indices, parts * sizeof *recipe->indices);
  kept->recipe.types = memcpy(kept->types, recipe->types, types * sizeof *recipe->types);
  if (recipe->sizes)
    kept->recipe.sizes = memcpy(kept->sizes, recipe->sizes, slots * sizeof *recipe->sizes);
}

// `fresh` is room for one that is not kept.
static const op_recipe *find_recipe(mica_parser *parser, const op_part *parts, size_t count, op_recipe *fresh) {
  if (UNLIKELY(count > MOST_KEPT || kind_discardable_slot(parser->draft->kind) > MOST_KEPT_PROPERTIES))
    return recipe_derive(parser, fresh) ? fresh : NULL;
  shape key;
  kept_recipe **slot = &parser->recipes[find_shape(parser->draft, parts, parts + count, &key) % RECIPE_SLOTS];
  if (LIKELY(*slot && is_same_shape(&(*slot)->key, &key)))
    return &(*slot)->recipe;
  if (!recipe_derive(parser, fresh))
    return NULL;
  keep(parser, slot, &key, fresh);
  return fresh;
}

static bool place_part(mica_parser *parser, mica_op *op, const op_part *part, size_t index, const op_recipe *recipe) {
  if (part->kind == PART_OPERAND)
    return link_operand(parser, &op_uses(op)[index], &part->operand, recipe->types[index]);
  if (part->kind == PART_REGION)
    adopt_blocks(&op_regions(op)[index], part->region);
  else if (part->kind == PART_SUCCESSOR)
    edge_relink(&op_edges(op)[index], part->successor, NULL);
  return true;
}

// A region that must be one block, and needs no terminator, is an empty block when the text leaves it out.
static NOINLINE void add_omitted_blocks(thread_state *thread, mica_op *op) {
  const field_list *regions = &op->kind->fields[FIELD_REGION];
  for (size_t i = 0; i < regions->count && regions->items[i].arity == ARITY_ONE; i++)
    if (regions->items[i].blocks == BLOCKS_ONE && !op_regions(op)[i].first)
      block_list_link(block_allocate(thread), &op_regions(op)[i], NULL);
}

mica_op *assemble_op(mica_parser *parser) {
  const op_draft *draft = parser->draft;
  if (UNLIKELY(draft->kind->def.infer_results) && !add_inferred_results(parser))
    return NULL;
  const op_part *parts = parser->parts.items + draft->first_part;
  const size_t count = parser->parts.count - draft->first_part;
  op_recipe fresh;
  const op_recipe *recipe = find_recipe(parser, parts, count, &fresh);
  if (!recipe)
    return NULL;
  const size_t operands = recipe->totals[PART_OPERAND], results = recipe->totals[PART_RESULT_TYPE];
  mica_op *op = op_allocate(parser->thread, draft->kind, loc_of(parser, draft->where), operands, results,
                            recipe->totals[PART_SUCCESSOR], recipe->totals[PART_REGION]);
  for (size_t i = 0; i < results; i++)
    op_result(op, i)->type = recipe->types[operands + i];
  for (size_t i = 0; i < count; i++)
    if (!place_part(parser, op, &parts[i], recipe->indices[i], recipe))
      return abandon_op(parser, op);
  if (op->has_tail && op_has(op, MICA_TRAIT_NO_TERMINATOR))
    add_omitted_blocks(parser->thread, op);
  for (size_t i = 0; recipe->sizes && i < kind_discardable_slot(draft->kind); i++)
    draft->properties[i] = recipe->sizes[i] ? recipe->sizes[i] : draft->properties[i];
  return store_attributes(parser, op) ? op : abandon_op(parser, op);
}
