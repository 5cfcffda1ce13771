// The region of a global or an alias, as one constant expression.
//
// LLVM has no expression that inserts into an aggregate. So each value of the region becomes a tree, in which an
// insertion replaces a leaf, and the last tree is written out whole.
#include "writer.h"

#include <string.h>

typedef struct constant {
  const mica_type *type;
  const char *text;          // Of the whole or, if it has `members`, of each one that is NULL there.
  struct constant **members; // NULL until something is inserted.
  const mica_value *owner;   // The first of the chain of insertions that may change it in place.
} constant;

typedef struct evaluator {
  writer *w;
  mica_map *constants; // By value.
} evaluator;

// Writing

typedef struct spelling {
  writer *w;
  const constant *tree;
  mica_buffer *out;
} spelling;

static bool spell(void *data) {
  const spelling *job = data;
  const constant *tree = job->tree;
  if (!tree->members) {
    mica_buffer_append(job->out, mica_str_from(tree->text));
    return true;
  }
  mica_buffer_append(job->out, mica_str_from(brackets_of(tree->type).open));
  for (uint64_t i = 0; i < member_count(tree->type) && !mica_context_is_halted(job->w->context); i++) {
    mica_buffer_printf(job->out, "%s%s ", i ? ", " : "", type_text(job->w, member_type(tree->type, i)));
    mica_descend(spell,
                 &(spelling){job->w, tree->members[i] ? tree->members[i] : &(constant){.text = tree->text}, job->out});
  }
  mica_buffer_append(job->out, mica_str_from(brackets_of(tree->type).close));
  return true;
}

static const char *tree_text(writer *w, const constant *tree) {
  spelling job = {w, tree, new_piece(w)};
  spell(&job);
  return piece_text(job.out);
}

static const char *operand_text(writer *w, const mica_value *value, void *constants) {
  return TEXT(w, "%s %s", type_text(w, mica_value_type(value)), tree_text(w, mica_map_get(constants, value)));
}

// Inserting

static constant *new_leaf(const writer *w, const mica_type *type, const char *spelled) {
  constant *leaf = MICA_SCRATCH(w->context, constant, 1);
  *leaf = (constant){.type = type, .text = spelled};
  return leaf;
}

static bool is_uniform(const constant *tree) {
  return !strcmp(tree->text, "undef") || !strcmp(tree->text, "poison") || !strcmp(tree->text, "zeroinitializer");
}

// A tree with members that `owner` may change. NULL after a diagnostic.
static constant *open_up(writer *w, constant *tree, const mica_value *owner) {
  if (tree->members && tree->owner == owner)
    return tree;
  const uint64_t count = member_count(tree->type);
  if (!is_uniform(tree))
    REFUSE(w, "inserts into a constant whose members differ; start from one that is zero, undef or poison");
  w->has_failed = w->has_failed || !mica_context_has_room(w->context, mica_op_loc(w->op), count, sizeof(constant *));
  if (w->has_failed)
    return NULL;
  constant *copy = new_leaf(w, tree->type, tree->text);
  copy->owner = owner;
  copy->members = MICA_SCRATCH(w->context, constant *, count);
  if (tree->members)
    memcpy(copy->members, tree->members, count * sizeof *copy->members);
  return copy;
}

// A value that is used only here gives up its tree, so a long chain of insertions copies nothing.
static constant *insert(const evaluator *values, const mica_op *op, const int64_t *path, size_t depth) {
  const mica_value *container = mica_op_operand(op, 0);
  constant *root = mica_map_get(values->constants, container), **place = &root;
  const mica_value *owner = root->owner && mica_value_has_one_use(container) ? root->owner : mica_op_result(op, 0);
  for (size_t i = 0; i < depth; i++) {
    constant *tree = *place = open_up(values->w, *place, owner);
    if (!tree)
      return NULL;
    place = &tree->members[path[i]];
    if (!*place)
      *place = new_leaf(values->w, member_type(tree->type, (uint64_t)path[i]), tree->text);
  }
  *place = mica_map_get(values->constants, mica_op_operand(op, 1));
  return root;
}

static constant *insert_value(const evaluator *values, const mica_op *op) {
  const mica_attr *position = mica_op_attr(op, "position");
  return insert(values, op, (const int64_t *)mica_elements_data(position).data, mica_elements_count(position));
}

static constant *insert_element(const evaluator *values, const mica_op *op) {
  const mica_type *vector = mica_value_type(mica_op_result(op, 0));
  int64_t index;
  if (mica_attr_get_int(mica_value_constant(mica_op_operand(op, 2)), &index) && !mica_type_is_scalable(vector, 0) &&
      (uint64_t)index < member_count(vector))
    return insert(values, op, &index, 1);
  REFUSE(values->w, "is in an initializer, so it needs a constant position within a vector of fixed size");
  return NULL;
}

// Expressions

static bool is_among(const mica_op *op, const char *const *names) {
  while (*names && !mica_op_is(op, *names))
    names++;
  return *names != NULL;
}

static const char *expression(const evaluator *values, const mica_op *op) {
  static const char *const casts[] = {"llvm.ptrtoint", "llvm.inttoptr",      "llvm.bitcast",
                                      "llvm.trunc",    "llvm.addrspacecast", NULL};
  static const char *const binary[] = {"llvm.add", "llvm.sub", "llvm.xor", NULL};
  writer *w = values->w;
  const bool is_address = mica_op_is(op, "llvm.getelementptr");
  if (!is_address && !is_among(op, casts) && !is_among(op, binary)) {
    REFUSE(w, "is in an initializer, but LLVM has no such constant expression");
    return "";
  }
  const char *name = strchr(mica_op_name(op), '.') + 1;
  const char *first = operand_text(w, mica_op_operand(op, 0), values->constants);
  if (is_address)
    return TEXT(w, "%s%s (%s, %s%s)", name, flags_text(w, op),
                type_text(w, mica_attr_as_type(mica_op_attr(op, "elem_type"))), first,
                indices_text(w, op, operand_text, values->constants));
  return is_among(op, casts)
             ? TEXT(w, "%s (%s to %s)", name, first, result_type_text(w, op))
             : TEXT(w, "%s (%s, %s)", name, first, operand_text(w, mica_op_operand(op, 1), values->constants));
}

static constant *evaluate(const evaluator *values, const mica_op *op) {
  if (mica_op_is(op, "llvm.insertvalue"))
    return insert_value(values, op);
  if (mica_op_is(op, "llvm.insertelement"))
    return insert_element(values, op);
  const char *spelled = constant_op_text(values->w, op);
  spelled = spelled ? spelled : expression(values, op);
  return values->w->has_failed ? NULL : new_leaf(values->w, mica_value_type(mica_op_result(op, 0)), spelled);
}

const char *initializer_text(writer *w, const mica_block *body) {
  const evaluator values = {w, mica_map_create(mica_context_scratch(w->context))};
  const mica_op *symbol = w->op, *end = mica_block_last_op(body);
  for (w->op = mica_block_first_op(body); w->op != end; w->op = mica_op_next(w->op)) {
    const constant *result = evaluate(&values, w->op);
    if (!result)
      return "";
    mica_map_set(values.constants, mica_op_result(w->op, 0), result);
  }
  w->op = symbol;
  return tree_text(w, mica_map_get(values.constants, mica_op_operand(end, 0)));
}
