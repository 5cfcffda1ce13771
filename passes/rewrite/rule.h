// Rules: patterns written as text, compiled to trees of terms. docs/patterns.md gives the language.
#ifndef MICA_REWRITE_RULE_H
#define MICA_REWRITE_RULE_H

#include "manager/scanner.h"
#include "rewrite/patterns.h"

enum { NO_VARIABLE = -1, RULE_OP_LIMIT = 32 };

typedef enum datum_kind { DATUM_ANY, DATUM_VARIABLE, DATUM_INT, DATUM_FLOAT, DATUM_ATTR } datum_kind;

// What a rule says of a constant or an attribute. Plain numbers suit any type of their sort.
typedef struct datum {
  datum_kind kind;
  union {
    int variable;
    int64_t integer;
    double real;
    const mica_attr *attr;
  };
} datum;

typedef struct attr_term {
  struct attr_term *next;
  const field *property;
  datum value;
} attr_term;

typedef enum term_kind { TERM_VALUE, TERM_CONSTANT, TERM_OP } term_kind;

typedef struct term {
  struct term *next;
  term_kind kind;
  int variable; // That names the value.
  datum constant;
  const mica_op_kind *op;
  struct term *operands;
  size_t operand_count;
  attr_term *attrs;
  // After a colon: a type, or a variable whose type it is.
  const mica_type *type;
  int type_variable;
} term;

typedef struct rule {
  term *match, *replacements;
  size_t replacement_count;
  size_t variable_count;
  mica_str *variables;       // Their names.
  const mica_source *source; // NULL for a rule in a table.
  const char *text;          // Where it starts.
} rule;

// Reads one rule and checks it against the op tables. `source` is NULL for a rule in a table, and only a guarded rule
// may have variables that are new on its right side. Returns NULL after a diagnostic.
const rule *rule_read(mica_arena *arena, scanner *input, const mica_source *source, bool is_guarded);

// Matches the left side, asks the guard, and then replaces the op.
bool rule_apply(const rule *self, mica_op *op, mica_rewriter *rewriter);
// Replaces an op that has been matched, or declines.
bool rule_replace(const rule *self, mica_op *op, mica_rewriter *rewriter);
// The type after a term's colon, or NULL.
const mica_type *term_stated_type(const mica_rewriter *rewriter, const term *typed);
// The value of an integer constant or splat, read as signed and as unsigned. Returns how many of them differ and fit.
size_t constant_readings(const mica_attr *constant, int64_t readings[2]);

// The index is a decision tree on the kinds, integer constants and attributes that rules ask for.

typedef struct index_node index_node;

void index_add(mica_arena *arena, index_node **root, const pattern *added);
void index_find(const index_node *root, const mica_op *op, pattern_vector *found);

#endif
