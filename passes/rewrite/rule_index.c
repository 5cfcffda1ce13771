// The index of rules: a decision tree. A rule is a sequence of questions, such as "what kind of op defines operand 0 of
// the root?", with the answers that it needs. Rules that start alike share a path, and each answer is found by hashing,
// so matching costs as much as there are different questions, however many rules ask them.
#include "rewrite/rule.h"

typedef enum question_kind { ASK_OP, ASK_CONSTANT, ASK_INT, ASK_ATTR } question_kind;

typedef struct question {
  struct question *next;
  question_kind kind;
  uint32_t subject; // The root is op 0, and each ASK_OP on the path finds the next.
  uint32_t index;   // Of an operand or a property.
  // The nodes for each answer. Most questions have one, which needs no map.
  const void *first_answer;
  index_node *first_node;
  mica_map *others;
} question;

typedef struct pattern_link {
  struct pattern_link *next;
  const pattern *item;
} pattern_link;

struct index_node {
  question *questions;
  pattern_link *first, *last; // The patterns that have nothing more to ask.
};

static const void *int_answer(int64_t value) {
  return (const void *)(uintptr_t)((uint64_t)value << 1 | 1);
}

static index_node *node_for(const question *asked, const void *answer) {
  if (answer == asked->first_answer)
    return asked->first_node;
  return asked->others ? mica_map_get(asked->others, answer) : NULL;
}

// Adding

typedef struct index_path {
  mica_arena *arena;
  index_node *node;
  uint32_t op_count;
} index_path;

static void ask(index_path *path, question wanted, const void *answer) {
  question **place = &path->node->questions;
  while (*place &&
         !((*place)->kind == wanted.kind && (*place)->subject == wanted.subject && (*place)->index == wanted.index))
    place = &(*place)->next;
  if (!*place) {
    wanted.first_answer = answer;
    wanted.first_node = MICA_NEW(path->arena, index_node, 1);
    *place = MICA_NEW(path->arena, question, 1);
    **place = wanted;
  }
  question *asked = *place;
  path->node = node_for(asked, answer);
  if (path->node)
    return;
  path->node = MICA_NEW(path->arena, index_node, 1);
  asked->others = asked->others ? asked->others : mica_map_create(path->arena);
  mica_map_set(asked->others, answer, path->node);
}

static void ask_about_op(index_path *path, const term *op) {
  const uint32_t subject = path->op_count++;
  uint32_t index = 0;
  for (const term *operand = op->operands; operand; operand = operand->next, index++) {
    if (operand->kind == TERM_OP) {
      ask(path, (question){.kind = ASK_OP, .subject = subject, .index = index}, operand->op);
      ask_about_op(path, operand);
    } else if (operand->kind == TERM_CONSTANT) {
      const bool is_int = operand->constant.kind == DATUM_INT;
      ask(path, (question){.kind = is_int ? ASK_INT : ASK_CONSTANT, .subject = subject, .index = index},
          int_answer(is_int ? operand->constant.integer : 0));
    }
  }
  for (const attr_term *attr = op->attrs; attr; attr = attr->next)
    if (attr->value.kind == DATUM_ATTR)
      ask(path, (question){.kind = ASK_ATTR, .subject = subject, .index = attr->property->index}, attr->value.attr);
}

void index_add(mica_arena *arena, index_node **root, const pattern *added) {
  *root = *root ? *root : MICA_NEW(arena, index_node, 1);
  index_path path = {arena, *root, 0};
  if (added->rule)
    ask_about_op(&path, added->rule->match);
  pattern_link *link = MICA_NEW(arena, pattern_link, 1);
  link->item = added;
  *(path.node->last ? &path.node->last->next : &path.node->first) = link;
  path.node->last = link;
}

// Finding

typedef struct index_search {
  pattern_vector *found;
  const mica_op *ops[RULE_OP_LIMIT + 1];
} index_search;

static void visit(index_search *search, const index_node *node, size_t op_count);

static inline void follow(index_search *search, const question *asked, const void *answer, size_t op_count) {
  const index_node *node = node_for(asked, answer);
  if (node)
    visit(search, node, op_count);
}

static inline void answer_question(index_search *search, const question *asked, size_t op_count) {
  const mica_op *subject = search->ops[asked->subject];
  if (asked->kind == ASK_ATTR) {
    follow(search, asked, op_slot(subject, asked->index), op_count);
    return;
  }
  const mica_op *definer =
      asked->index < op_operand_count(subject) ? value_op(op_operand(subject, asked->index)) : NULL;
  if (definer && asked->kind == ASK_OP) {
    search->ops[op_count] = definer;
    follow(search, asked, definer->kind, op_count + 1);
  } else if (definer && op_has(definer, MICA_TRAIT_CONSTANT)) {
    int64_t readings[2] = {0};
    for (size_t i = asked->kind == ASK_INT ? constant_readings(op_constant(definer), readings) : 1; i--;)
      follow(search, asked, int_answer(readings[i]), op_count);
  }
}

static void visit(index_search *search, const index_node *node, size_t op_count) {
  for (const pattern_link *link = node->first; link; link = link->next)
    VECTOR_PUSH(op_context(search->ops[0]), *search->found, link->item);
  for (const question *asked = node->questions; asked; asked = asked->next)
    answer_question(search, asked, op_count);
}

void index_find(const index_node *root, const mica_op *op, pattern_vector *found) {
  index_search search;
  search.found = found;
  search.ops[0] = op;
  visit(&search, root, 1);
}
