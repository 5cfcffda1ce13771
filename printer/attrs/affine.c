// Affine expressions, maps and sets. Negation and subtraction are stored as products with a negative constant, and are
// spelled here as people write them.
#include "attrs/attrs.h"

#include <mica/affine.h>

static void spell_expression(const affine_spelling *spelling, const mica_attr *expression, bool binds_tightly);

static const affine_node *node_of(const mica_attr *expression) {
  return attr_bytes(expression);
}

// The value of a constant, and zero for any other expression.
static int64_t constant_of(const mica_attr *expression) {
  return node_of(expression)->kind == MICA_AFFINE_CONSTANT ? node_of(expression)->value : 0;
}

// The constant factor of a product, and zero for any other expression.
static int64_t factor_of(const mica_attr *expression) {
  return node_of(expression)->kind == MICA_AFFINE_MUL ? constant_of(expression->children[1]) : 0;
}

// The least number has no opposite to subtract.
static bool is_subtracted(int64_t value) {
  return value < 0 && value != INT64_MIN;
}

static void spell_sum(const affine_spelling *spelling, const mica_attr *left, const mica_attr *right) {
  output *out = spelling->out;
  const int64_t factor = factor_of(right);
  spell_expression(spelling, left, false);
  put_text(out, is_subtracted(factor) || is_subtracted(constant_of(right)) ? " - " : " + ");
  if (factor == -1) {
    spell_expression(spelling, right->children[0], node_of(right->children[0])->kind == MICA_AFFINE_ADD);
  } else if (is_subtracted(factor)) {
    spell_expression(spelling, right->children[0], true);
    PUT(out, " * ");
    put_signed(out, -factor);
  } else if (is_subtracted(constant_of(right))) {
    put_signed(out, -constant_of(right));
  } else {
    spell_expression(spelling, right, false);
  }
}

static void spell_binary(const affine_spelling *spelling, const mica_attr *expression) {
  output *out = spelling->out;
  static const char *const OPERATORS[] = {[MICA_AFFINE_MUL] = " * ",
                                          [MICA_AFFINE_MOD] = " mod ",
                                          [MICA_AFFINE_FLOOR_DIV] = " floordiv ",
                                          [MICA_AFFINE_CEIL_DIV] = " ceildiv "};
  if (node_of(expression)->kind == MICA_AFFINE_ADD) {
    spell_sum(spelling, expression->children[0], expression->children[1]);
  } else if (factor_of(expression) == -1) {
    put_char(out, '-');
    spell_expression(spelling, expression->children[0], true);
  } else {
    spell_expression(spelling, expression->children[0], true);
    put_text(out, OPERATORS[node_of(expression)->kind]);
    spell_expression(spelling, expression->children[1], true);
  }
}

static void spell_expression(const affine_spelling *spelling, const mica_attr *expression, bool binds_tightly) {
  output *out = spelling->out;
  const affine_node *node = node_of(expression);
  if (node->kind >= MICA_AFFINE_ADD) {
    put_short(out, "(", binds_tightly);
    spell_binary(spelling, expression);
    put_short(out, ")", binds_tightly);
    return;
  }
  if (node->kind != MICA_AFFINE_CONSTANT && spelling->spell_variable) {
    spelling->spell_variable(spelling->state, node->kind == MICA_AFFINE_SYMBOL, (size_t)node->value);
    return;
  }
  if (node->kind != MICA_AFFINE_CONSTANT)
    put_char(out, node->kind == MICA_AFFINE_DIMENSION ? 'd' : 's');
  put_signed(out, node->value);
}

void spell_affine_expression(const affine_spelling *spelling, const mica_attr *expression) {
  spell_expression(spelling, expression, false);
}

static void spell_variables(output *out, const char *brackets, char letter, uint64_t count) {
  put_char(out, brackets[0]);
  for (uint64_t i = 0; i < count; i++) {
    put_separator(out, i);
    put_char(out, letter);
    put_unsigned(out, i);
  }
  put_char(out, brackets[1]);
}

void spell_affine(output *out, const mica_attr *attr) {
  const affine_spelling *spelling = &(affine_spelling){.out = out};
  if (attr->kind == MICA_ATTR_AFFINE_EXPR) {
    spell_expression(spelling, attr, false);
    return;
  }
  const bool is_set = attr->kind == MICA_ATTR_AFFINE_SET;
  const affine_space *space = attr_bytes(attr);
  put_text(out, is_set ? "affine_set<" : "affine_map<");
  spell_variables(out, "()", 'd', space->dimensions);
  if (space->symbols)
    spell_variables(out, "[]", 's', space->symbols);
  put_text(out, is_set ? " : (" : " -> (");
  for (size_t i = 0; i < attr->child_count; i++) {
    put_separator(out, i);
    spell_expression(spelling, attr->children[i], false);
    if (is_set)
      put_text(out, mica_affine_is_equality(attr, i) ? " == 0" : " >= 0");
  }
  PUT(out, ")>");
}
