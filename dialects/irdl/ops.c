// The ops and types of IRDL, and what makes a definition well formed.
#include "ops.h"

#include "syntax.h"

#include <mica/irdl.h>

#include <string.h>

const mica_op *irdl_child(const mica_op *definition, const char *name) {
  MICA_EACH_OP (op, mica_op_entry(definition, 0))
    if (mica_op_is(op, name))
      return op;
  return NULL;
}

const mica_op *irdl_resolve(mica_symbols *symbols, const mica_op *constraint, const mica_attr *reference) {
  return mica_symbols_resolve(symbols, mica_op_parent(mica_op_parent(constraint)), reference);
}

static bool is_snake_case(mica_str name) {
  return name.size && strspn(name.data, "abcdefghijklmnopqrstuvwxyz0123456789_") == name.size && *name.data != '_' &&
         !strstr(name.data, "__");
}

static bool check_name(const mica_op *op, mica_str name) {
  return is_snake_case(name) ||
         MICA_OP_ERROR(
             op, "has the name '{}', which must be lower-case letters and digits, with single underscores after them",
             name);
}

static bool verify_dialect(const mica_op *op) {
  const mica_str name = mica_attr_string_value(mica_symbol_name(op));
  return check_name(op, name) && (*name.data >= 'a' || MICA_OP_ERROR(op, "needs a name that starts with a letter"));
}

static bool verify_definition(const mica_op *op) {
  mica_str name = mica_attr_string_value(mica_symbol_name(op));
  const char sigil = mica_op_is(op, "irdl.type") ? '!' : '#';
  if (*name.data == sigil && !mica_op_is(op, "irdl.operation"))
    name = (mica_str){name.data + 1, name.size - 1};
  return check_name(op, name);
}

static bool add_names(mica_map *taken, const mica_op *list) {
  const mica_attr *names = mica_op_attr(list, "names");
  for (size_t i = 0; i < mica_attr_child_count(names); i++)
    if (mica_map_set(taken, mica_attr_child(names, i), list))
      return MICA_OP_ERROR(list, "repeats the name {}", mica_attr_child(names, i));
  return true;
}

// Each list comes at most once, and no two values in them have one name.
static bool verify_lists(const mica_op *definition) {
  static const char *const lists[] = {"irdl.parameters", "irdl.operands", "irdl.results", "irdl.attributes",
                                      "irdl.regions"};
  mica_map *taken = mica_map_create(mica_context_scratch(mica_op_context(definition)));
  MICA_EACH_OP (op, mica_op_entry(definition, 0))
    for (size_t i = 0; i < MICA_COUNT(lists); i++) {
      if (!mica_op_is(op, lists[i]))
        continue;
      if (mica_map_set(taken, lists[i], op))
        return MICA_OP_ERROR(op, "comes twice in one definition");
      if (!add_names(taken, op))
        return false;
    }
  return true;
}

static bool check_count(const mica_op *op, const mica_attr *array, const char *what) {
  return !array || mica_attr_child_count(array) == mica_op_operand_count(op) ||
         MICA_OP_ERROR(op, "has {} constraints, but {} {}", mica_op_operand_count(op), mica_attr_child_count(array),
                       what);
}

static bool verify_list(const mica_op *op) {
  const mica_attr *names = mica_op_attr(op, "names");
  for (size_t i = 0; i < mica_attr_child_count(names); i++)
    if (!check_name(op, mica_attr_string_value(mica_attr_child(names, i))))
      return false;
  return check_count(op, names, "names") &&
         check_count(op, mica_attr_child(mica_op_attr(op, "variadicity"), 0), "variadicities");
}

static bool verify_attributes(const mica_op *op) {
  return check_count(op, mica_op_attr(op, "attributeValueNames"), "names");
}

static bool verify_region(const mica_op *op) {
  const mica_attr *blocks = mica_op_attr(op, "numberOfBlocks");
  return !blocks || mica_attr_int_value(blocks) > 0 || MICA_OP_ERROR(op, "needs a size of at least one block");
}

static bool verify_choices(const mica_op *op) {
  return mica_op_operand_count(op) || MICA_OP_ERROR(op, "needs at least one constraint");
}

static bool verify_base(const mica_op *op) {
  const mica_attr *name = mica_op_attr(op, "base_name");
  if (!name == !mica_op_attr(op, "base_ref"))
    return MICA_OP_ERROR(op, "needs either a symbol or a name in quotes");
  const char *text = mica_attr_string_value(name).data;
  return !name || *text == '!' || *text == '#' ||
         MICA_OP_ERROR(op, "needs a name that starts with '!' for a type or '#' for an attribute");
}

static bool verify_reference(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_property(op, 0);
  const mica_op *target = reference ? irdl_resolve(symbols, op, reference) : NULL;
  return !reference || mica_op_is(target, "irdl.type") || mica_op_is(target, "irdl.attribute") ||
         MICA_OP_ERROR(op, "refers to {}, which is no 'irdl.type' or 'irdl.attribute'; write @dialect::@name",
                       reference);
}

#define BODY .regions = "body: block", .format = "$sym_name attr-dict-with-keyword custom<Body>($body)"
#define DEFINITION                                                                                                     \
  BODY, .traits = "symbol, parent(irdl.dialect), no_terminator, no_region_arguments", .verify = verify_definition,     \
        .verify_regions = verify_lists
#define NAMED_LIST                                                                                                     \
  .attributes = "names: array<string>", .format = "`` custom<NamedValues>($args, $names) attr-dict",                   \
  .verify = verify_list
#define VALUE_LIST                                                                                                     \
  .operands = "args*: !irdl.attribute", .attributes = "names: array<string>, variadicity: #irdl.variadicity_array",    \
  .traits = "parent(irdl.operation)", .format = "`` custom<NamedValues>($args, $names, $variadicity) attr-dict",       \
  .verify = verify_list
#define CONSTRAINT .results = "output: !irdl.attribute"
#define IN_DEFINITION "parent(irdl.type, irdl.attribute, irdl.operation)"
#define CHOICES                                                                                                        \
  CONSTRAINT, .operands = "args*: !irdl.attribute", .traits = IN_DEFINITION, .format = "`(` $args `)` ` ` attr-dict",  \
              .verify = verify_choices

static const mica_op_def ops[] = {
    {MICA_OP("irdl.dialect", "Defines a dialect."), BODY, .traits = "symbol, symbol_table, isolated, no_terminator",
     .verify = verify_dialect},
    {MICA_OP("irdl.type", "Defines a type."), DEFINITION},
    {MICA_OP("irdl.attribute", "Defines an attribute."), DEFINITION},
    {MICA_OP("irdl.operation", "Defines an op."), DEFINITION},
    {MICA_OP("irdl.parameters", "Names and constrains the parameters of a type or attribute."), NAMED_LIST,
     .operands = "args*: !irdl.attribute", .traits = "parent(irdl.attribute, irdl.type)"},
    {MICA_OP("irdl.operands", "Names and constrains an op's operands."), VALUE_LIST},
    {MICA_OP("irdl.results", "Names and constrains an op's results."), VALUE_LIST},
    {MICA_OP("irdl.attributes", "Names and constrains the attributes that an op must have."),
     .operands = "attributeValues*: !irdl.attribute", .attributes = "attributeValueNames: array<string>",
     .traits = "parent(irdl.operation)",
     .format = "custom<Attributes>($attributeValues, $attributeValueNames) attr-dict", .verify = verify_attributes},
    {MICA_OP("irdl.regions", "Names and constrains an op's regions."), NAMED_LIST, .operands = "args*: !irdl.region",
     .traits = "parent(irdl.operation)"},
    {MICA_OP("irdl.region", "Admits regions by their arguments and their number of blocks."),
     .operands = "entryBlockArgs*: !irdl.attribute", .results = "output: !irdl.region",
     .attributes = "numberOfBlocks?: i32, constrainedArguments?: unit", .traits = "parent(irdl.operation)",
     .format = "``(`(` $entryBlockArgs $constrainedArguments^ `)`)? ``(` ` `with` `size` $numberOfBlocks^)? attr-dict",
     .verify = verify_region},
    {MICA_OP("irdl.is", "Admits one type or attribute."), CONSTRAINT, .attributes = "expected: any",
     .traits = "pure, " IN_DEFINITION, .format = "$expected ` ` attr-dict"},
    {MICA_OP("irdl.base", "Admits a type or attribute with any parameters."), CONSTRAINT,
     .attributes = "base_ref?: symbol, base_name?: string", .traits = IN_DEFINITION,
     .format = "($base_ref^)? ($base_name^)? ` ` attr-dict", .verify = verify_base, .verify_symbols = verify_reference},
    {MICA_OP("irdl.parametric", "Admits a type or attribute whose parameters fit other constraints."), CONSTRAINT,
     .operands = "args*: !irdl.attribute", .attributes = "base_type: symbol", .traits = "pure, " IN_DEFINITION,
     .format = "$base_type `<` $args `>` ` ` attr-dict", .verify_symbols = verify_reference},
    {MICA_OP("irdl.any", "Admits everything."), CONSTRAINT, .traits = IN_DEFINITION, .format = "attr-dict"},
    {MICA_OP("irdl.any_of", "Admits what one of its constraints does."), CHOICES},
    {MICA_OP("irdl.all_of", "Admits what all of its constraints do."), CHOICES},
    {MICA_OP("irdl.c_pred", "Holds a C++ condition, which only a code generator can use."), CONSTRAINT,
     .attributes = "pred: string", .format = "$pred ` ` attr-dict"},
    {0},
};

static const mica_attr_def types[] = {
    {MICA_TYPE("irdl.attribute", "A constraint on a type or attribute.")},
    {MICA_TYPE("irdl.region", "A constraint on a region.")},
    {0},
};

static const mica_dialect_def table = {MICA_DIALECT("irdl", "Dialects that are written as IR."),
                                       .parses_in_parallel = true,
                                       .rewrites_in_parallel = true,
                                       .ops = ops,
                                       .types = types,
                                       .parts = MICA_DIALECT_PARTS(&irdl_syntax_part)};

const mica_dialect_def *mica_irdl_dialect(void) {
  return &table;
}
