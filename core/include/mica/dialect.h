// Defining dialects. Ops, types, attributes and enums are constant tables, from which Mica derives verifiers, parsers,
// printers, result types and reference pages. docs/tables.md gives the little languages of their strings.
//
//     {MICA_OP("bits.rotl", "Rotates left."),
//      .operands = "value: T, amount: T",
//      .results = "result: T",
//      .where = "T: integer.signless",
//      .traits = "pure",
//      .format = "$value `,` $amount attr-dict `:` type($result)",
//      .fold = fold_rotate},
//
// A table is compiled on first use, and must stay alive until its dialect's `release` hook runs. A hook that is given
// an op, attribute or dialect gets its table's `user_data` from that.
#ifndef MICA_DIALECT_H
#define MICA_DIALECT_H

#include <mica/base.h>
#include <mica/fold.h>

typedef struct mica_symbols mica_symbols;         // mica/symbol.h
typedef struct mica_node_def mica_node_def;       // mica/lattice.h
typedef struct mica_relation mica_relation;       // mica/lattice.h
typedef struct mica_pattern_def mica_pattern_def; // mica/rewrite.h
typedef struct mica_pass_def mica_pass_def;       // mica/pass.h

// Ops

#define MICA_OP(name_, summary_) .size = sizeof(mica_op_def), .name = (name_), .summary = (summary_)

// A list of pointers to interface tables, for an `interfaces` field. See mica/interfaces.h.
#define MICA_INTERFACES(...) ((const void *const[]){__VA_ARGS__, NULL})

typedef struct mica_op_def {
  size_t size;
  const char *name;        // With its dialect: "bits.rotl".
  const char *summary;     // One sentence.
  const char *description; // More for the reference, in Markdown.
  const char *operands;    // "condition: i1, initial*: any, mask?: vector<i1>"
  const char *results;     // "result: T"
  const char *attributes;  // "predicate: arith.cmpi_predicate, flags: arith.overflow = none, name?: string"
  const char *regions;     // "body: block, otherwise: optional_block, cases*: any"
  const char *successors;  // "then(then_operands), else(else_operands)"
  const char *where;       // "T: like<integer | index>", the bounds of type variables.
  const char *relations;   // "same_element(input, result), broadcast(result, lhs, rhs)"
  const char *traits;      // "pure, commutative, parent(scf.for, scf.if)"
  const char *format;      // MLIR's `assemblyFormat` language.
  const void *const *interfaces;

  // Checks what the table cannot state, once all that it does state holds. Returns false after a diagnostic.
  bool (*verify)(const mica_op *op);
  // The same, after the ops inside have been verified.
  bool (*verify_regions)(const mica_op *op);
  // The same, for the symbols that the op refers to.
  bool (*verify_symbols)(const mica_op *op, mica_symbols *symbols);
  // The same, on code that has no type variables left.
  bool (*verify_late)(const mica_op *op);
  // A relation of the op's own among its types, which serves inference and verification.
  bool (*relate)(mica_relation *relation);

  mica_fold_fn fold;
  mica_compute_fn compute;

  // Syntax that no format can state. See mica/parse.h and mica/print.h.
  bool (*parse)(mica_parser *parser);
  void (*print)(mica_printer *printer, const mica_op *op);
  // Suggests names for the op's results and its regions' arguments, with `mica_printer_name_value`.
  void (*name_values)(mica_printer *printer, const mica_op *op);

  void *user_data;

  // Lists all results with `mica_relation_add_result`, when a builder is given no result types or the op's syntax has
  // no place for any. It is no rule: verifying does not call it.
  bool (*infer_results)(mica_relation *relation);

  // For an op with the `constant` trait: its value, in place of its first attribute. It is never NULL.
  const mica_attr *(*constant)(const mica_op *op);
} mica_op_def;

// Types and attributes

#define MICA_TYPE(name_, summary_) .size = sizeof(mica_attr_def), .name = (name_), .summary = (summary_)
#define MICA_ATTR(name_, summary_) MICA_TYPE(name_, summary_)

// Defines a type or an attribute, according to the list that it is in. Its hooks see a type as an attribute.
typedef struct mica_attr_def {
  size_t size;
  const char *name; // With its dialect: "shader.pointer".
  const char *summary;
  const char *description;
  const char *parameters; // As an op's attributes: "element: type<any>, space?: shader.space"
  const char *format;     // "`<` $element (`,` $space^)? `>`". With none, the parameters in angle brackets.
  const char *node;       // For a type, its place in the lattice. With none, a leaf of its own name under `any`.
  const void *const *interfaces;

  // Checks a new instance, which is refused if this returns false after a diagnostic at `loc`.
  bool (*verify)(const mica_attr *attr, mica_loc loc);
  // The same, for a type that a value has in code with no type variables left.
  bool (*verify_late)(const mica_attr *attr, mica_loc loc);
  // Syntax after the name that no format can state. `parse` returns NULL after a diagnostic.
  const mica_attr *(*parse)(mica_parser *parser);
  void (*print)(mica_printer *printer, const mica_attr *attr);
  // The stem of an alias to print for this instance, or NULL for none. It may be in the scratch arena.
  const char *(*alias)(const mica_attr *attr);

  void *user_data;

  // Together these make a type shaped. One names a `dimensions` parameter or an integer one, which is the only size,
  // and the other a `type` parameter.
  const char *shape;
  const char *element;
} mica_attr_def;

#define MICA_ENUM(name_, summary_) .size = sizeof(mica_enum_def), .name = (name_), .summary = (summary_)

typedef struct mica_enum_def {
  size_t size;
  const char *name; // With its dialect: "arith.overflow".
  const char *summary;
  const char *cases; // "none, nsw = 1, nuw = 2". A case with no value follows the one before, from zero.
  // If set, the cases are flags, and this is printed between them: ", " or "|".
  const char *separator;
  // If set, a case is stored as a signless integer of this width. Otherwise it is `#dialect.name<case>`.
  uint32_t integer_width;
  // What follows the name, in place of angle brackets around the case: "$value" gives `#dialect<name case>`.
  const char *format;
  // Whether a value of several flags is printed as one string: "a|b".
  bool quotes_flags;
} mica_enum_def;

// The words of a dialect's own that its tables use

#define MICA_TRAIT(name_, summary_) .size = sizeof(mica_trait_def), .name = (name_), .summary = (summary_)

typedef struct mica_trait_def {
  size_t size;
  const char *name; // With its dialect: "bits.narrow".
  const char *summary;
  // Checks an op that has the trait, given the arguments in its table, which end with NULL.
  bool (*verify)(const mica_op *op, const char *const *arguments, void *user_data);
  void *user_data;
} mica_trait_def;

#define MICA_PREDICATE(name_, summary_) .size = sizeof(mica_predicate_def), .name = (name_), .summary = (summary_)

// A constraint on a type or attribute, written `@name`.
typedef struct mica_predicate_def {
  size_t size;
  const char *name;
  const char *summary; // What it admits, to follow "must be": "a memref with a static shape".
  bool (*holds)(const mica_attr *attr, void *user_data);
  void *user_data;
  // A constraint that must hold too, and that `holds` can count on. With it, `holds` may be NULL.
  const char *bound;
} mica_predicate_def;

#define MICA_DIRECTIVE(name_) .size = sizeof(mica_directive_def), .name = (name_)

// The `custom<Name>(...)` of a format.
typedef struct mica_directive_def {
  size_t size;
  const char *name;
  // For ops. `fields` names the field in each argument, and ends with NULL.
  bool (*parse)(mica_parser *parser, const char *const *fields, void *user_data);
  void (*print)(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data);
  void *user_data;
  // For types and attributes. `values` has the parameter in each argument, or NULL if it is absent, and a string for a
  // quoted argument. The first hook fills in those that are no `ref`, and returns false after a diagnostic.
  bool (*parse_parameters)(mica_parser *parser, const mica_attr **values, size_t count, void *user_data);
  void (*print_parameters)(mica_printer *printer, const mica_attr *const *values, size_t count, void *user_data);
} mica_directive_def;

// Dialects

// What a discardable attribute belongs to: an op itself, or one of a function's arguments or results.
typedef enum mica_attr_holder { MICA_HELD_BY_OP, MICA_HELD_BY_ARGUMENT, MICA_HELD_BY_RESULT } mica_attr_holder;

#define MICA_DIALECT(name_, summary_) .size = sizeof(mica_dialect_def), .name = (name_), .summary = (summary_)

typedef struct mica_dialect_def {
  size_t size;
  const char *name;
  const char *summary;
  const char *description;
  const char *depends; // "arith, ub": dialects that must be registered for this one to work.

  // Arrays of tables.
  const mica_op_def *ops;
  const mica_attr_def *types;
  const mica_attr_def *attrs;
  const mica_enum_def *enums;
  const mica_node_def *nodes;
  const mica_trait_def *traits;
  const mica_predicate_def *predicates;
  const mica_directive_def *directives;
  const mica_pattern_def *patterns; // What `canonicalize` applies.
  const mica_pass_def *passes;

  // Runs when the dialect registers, to attach interfaces and the like. Returns false after a diagnostic, and the
  // dialect is then not registered.
  bool (*initialize)(mica_dialect *dialect);
  // Builds a constant op for a fold's result, or returns NULL.
  mica_value *(*materialize)(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data);
  // The constant that stands for poison, if this dialect has one.
  const mica_attr *(*poison)(mica_context *context, void *user_data);
  // Runs when the context is destroyed.
  void (*release)(void *user_data);

  void *user_data;

  // For a dialect or part that comes with a program, and whose names that program's plugins may be using. A dialect of
  // this name, or a table with one of its names, then takes its place and is no error. From then on its patterns do not
  // apply, nor do those of the dialects that give way and depend on it. Its tables cost nothing until one is needed.
  bool gives_way;

  // Checks a discardable attribute of any op, if its name has this dialect's prefix. `type` is that of the argument or
  // result that holds it, or NULL. Returns false after a diagnostic.
  bool (*verify_attr)(const mica_op *op, mica_str name, const mica_attr *value, mica_attr_holder holder,
                      const mica_type *type);

  // For tables that were read from somewhere: where the one with this name is, or its member such as "operands", or
  // the character `at` of that. `member` and `at` may be NULL, or may be no part of the table. A rule's name is its
  // text.
  mica_loc (*locate)(const mica_dialect *dialect, const char *table, const char *member, const char *at);

  // Whether its types and attributes that have no table are kept as text, like those of an unregistered dialect.
  bool keeps_unknown;

  // Whether its parse hooks depend on nothing but the text and the context, and change nothing else. They may then run
  // on several threads and more than once for the same text, which lets a large file be read in parallel.
  bool parses_in_parallel;
  // Whether its patterns, its ops' hooks and the interfaces that `initialize` attaches stay inside the isolated op that
  // they start in. Outside it, they may only read the attributes of symbols. If all dialects say so, `canonicalize` and
  // `cse` take a module's functions in parallel.
  bool rewrites_in_parallel;

  // More tables, from other files, which are added as by `mica_dialect_extend` before `initialize` runs. The list
  // ends with NULL.
  const struct mica_dialect_def *const *parts;
} mica_dialect_def;

// Registers a dialect, or finds it if this table is registered already. Returns NULL after a diagnostic, with the
// context as it was. Dialects register only while no pipeline runs.
MICA_API mica_dialect *mica_dialect_register(mica_context *context, const mica_dialect_def *def);
// NULL, quietly, if none of this name is registered.
MICA_API mica_dialect *mica_dialect_find(const mica_context *context, const char *name);
// The registered dialects, in order of name.
MICA_API mica_dialect *mica_dialect_first(const mica_context *context);
MICA_API mica_dialect *mica_dialect_next(const mica_dialect *dialect);
MICA_API const char *mica_dialect_name(const mica_dialect *dialect);
MICA_API mica_context *mica_dialect_context(const mica_dialect *dialect);
MICA_API void *mica_dialect_user_data(const mica_dialect *dialect);
// Whether it has the place of a dialect that gives way, so that passes written for that one must leave it alone. False
// for NULL.
MICA_API bool mica_dialect_is_substitute(const mica_dialect *dialect);

// Has `hook` run when the named dialect registers, after hooks added earlier, or at once if it has. Returns false if
// the hook runs now and fails.
MICA_API bool mica_dialect_add_hook(mica_context *context, const char *name,
                                    bool (*hook)(mica_dialect *dialect, void *user_data), void *user_data);

// Adds the arrays of tables in `part` to a dialect, and ignores its other fields but `gives_way` and the two that end
// in `_in_parallel`. A part that is added while the dialect initializes has those from it. It is how a hook extends
// another's dialect. Returns false after a diagnostic.
MICA_API bool mica_dialect_extend(mica_dialect *dialect, const mica_dialect_def *part);
#define MICA_DIALECT_PART .size = sizeof(mica_dialect_def)
// A list of pointers to parts, for the `parts` of a table that is outside any function.
#define MICA_DIALECT_PARTS(...) ((const mica_dialect_def *const[]){__VA_ARGS__, NULL})
// The dialect's own table and then each part, with fields that they lack as zero. NULL past the end.
MICA_API const mica_dialect_def *mica_dialect_part(const mica_dialect *dialect, size_t index);

// Compiles all of a dialect's tables now, and reports every mistake in them. For the dialect's tests. False for NULL.
// Its patterns are checked by `mica_patterns_canonical`, and its passes as they join a pipeline.
MICA_API bool mica_dialect_check(mica_dialect *dialect);

// Op kinds: what all ops of one name share

// NULL after a diagnostic if the op's table is faulty, or if it has none and the session refuses unregistered ops.
MICA_API const mica_op_kind *mica_op_kind_get(mica_context *context, mica_str name);
// Whether a registered dialect defines an op of this name.
MICA_API bool mica_op_kind_exists(mica_context *context, mica_str name);
MICA_API const char *mica_op_kind_name(const mica_op_kind *kind);
// The table, with fields that it lacks as zero. NULL for an unregistered op.
MICA_API const mica_op_def *mica_op_kind_def(const mica_op_kind *kind);
// NULL if the op's dialect is not registered.
MICA_API mica_dialect *mica_op_kind_dialect(const mica_op_kind *kind);

// The `user_data` of the table that defines an op, or an attribute or type. NULL if it has no table.
MICA_API void *mica_op_user_data(const mica_op *op);
MICA_API void *mica_attr_user_data(const mica_attr *attr);

// The value of a case of an enum, or the name of the case with a value. False or NULL if there is none.
MICA_API bool mica_enum_find_case(mica_context *context, const char *name, mica_str spelling, uint64_t *value);
MICA_API const char *mica_enum_case_name(mica_context *context, const char *name, uint64_t value);

#endif
