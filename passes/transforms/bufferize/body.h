// What bufferization knows of the body of one function, or of any other isolated op.
//
// The tensors are the nodes of a graph. An operand that hands its buffer on, to a result or a block's argument, makes a
// link. Each such operand, and each that is written, either works in place or gets a copy first, and all that the
// analysis does is to choose. The steps are in the order of the files below.
#ifndef MICA_TRANSFORMS_BUFFERIZE_BODY_H
#define MICA_TRANSFORMS_BUFFERIZE_BODY_H

#include <mica/bufferize.h>
#include <mica/core.h>

typedef struct site site;
typedef struct tensor tensor;
typedef struct operand operand;
typedef struct summary summary;

// Points number the starts and ends of ops and blocks, in the order of the text. An op writes at its end.
typedef uint32_t point;

// A run of a region's blocks that no branch backwards enters or leaves, and that is as short as can be.
typedef struct stretch {
  point start, end;
} stretch;

// A block.
typedef struct zone {
  const mica_block *block;
  site *owner;          // NULL directly in the root.
  const site *parallel; // The innermost op around it whose turns may run at once, or NULL.
  point start, end;
  point cycle_start; // The first point to which control may go back from here, or else the last of all points.
  stretch *stretch;
  const tensor *reached; // The latest tensor that was found to be live into the block.
} zone;

// An op that has tensors or regions.
struct site {
  mica_op *op;
  zone *zone;
  point start, end;
  bool repeats;                              // Control may go from one of its regions to another, or the same.
  const mica_bufferization_interface *table; // NULL if the op is not replaced, and at most its types change.
  operand **operands;                        // For each, and NULL for those that are no tensors.
  tensor *hub;                               // Stands for all that an unknown op gives.
};

// Where a tensor lies within the buffer that it descends from.
typedef struct place {
  struct place *same;      // A place that this one turned out to be, or NULL.
  struct place *parent;    // NULL for a whole buffer.
  const mica_slice *slice; // Of the parent. NULL for all its elements in another shape.
  const tensor *origin;    // For a whole buffer that is new or an argument, and so overlaps no other such.
} place;

typedef enum link_kind {
  LINK_SAME,
  LINK_SLICE,
  LINK_REGROUPING,
  LINK_MAYBE, // The two may share memory, in any way.
} link_kind;

typedef struct link {
  link_kind kind;
  operand *source;
  tensor *target;
  struct link *next_of_source, *next_of_target;
} link;

// A stretch of points in which a tensor's contents must be kept, or the one point of a write.
typedef struct span {
  point start, end;
  tensor *tensor;
  operand *cause; // What reads or writes it. NULL if the buffer is read-only.
  bool is_direct; // It leads to its cause with no loop or branch on the way.
  // The tree that it is in
  point latest_end;
  uint32_t priority;
  struct span *children[2];
} span;

typedef struct conflict {
  const span *write, *kept;
} conflict;

// The tensors that may share a buffer, given the choices so far.
typedef struct alias_class {
  span *kept, *writes;
  size_t size;
  conflict refusal; // What last kept it apart from a larger class.
} alias_class;

struct tensor {
  mica_value *value;     // NULL for a function's result, and for a hub.
  const mica_type *type; // As a tensor. NULL for a hub, which only joins others in a class.
  const mica_op *giver;  // For a hub, the op whose results it joins.
  const mica_type *buffer_type;
  zone *zone;
  point defined;
  operand *uses;
  link *sources;
  bool is_converted; // Otherwise the value stays a tensor.
  bool has_fixed_type, is_origin, is_undefined, is_read_only;
  bool is_shared; // It is the argument of a parallel loop that becomes a result.
  bool is_needed; // Its elements may be read.
  place place;
  tensor *leader; // Towards the one that holds its class, or NULL.
  alias_class class;
};

struct operand {
  site *site;
  size_t index;
  tensor *tensor;
  operand *next_use;
  link *targets;
  uint32_t use;            // A union of `mica_tensor_use`s.
  const mica_slice *slice; // The part of it that the op takes or writes, or NULL.
  const mica_type *wanted; // The type that its buffer must be given, or NULL.
  place *place;            // Of what the op touches.
  tensor *moved;           // What a write only copies, or NULL.
  uint32_t spared;         // How many spans a write has been found not to harm.
  bool is_converted, is_needed, is_copied;
  bool is_in_place_already; // What a write would move is where it should be.
  conflict conflict;        // Why it is copied, unless a layout or an option is the reason.
};

// What all bodies share. Several threads read it, and each writes only the summaries of its own functions.
typedef struct bufferizer {
  mica_context *context;
  mica_bufferize_options options;
  mica_interface interface;
  mica_symbols *symbols;
  mica_map *summaries; // Of each function that is converted.
} bufferizer;

typedef struct body {
  const bufferizer *shared;
  mica_arena *arena;
  mica_op *root;
  const summary *summary; // Of the root, or NULL.
  mica_list *sites;       // In the order of the text.
  mica_list *tensors;     // Those inside an op come before its blocks' arguments, and those before its results.
  mica_map *tensor_of, *zone_of;
  mica_dominance *dominance;
  tensor **results; // For each of a converted function's.
  point last_point;
  size_t branches_followed; // In finding spans.
} body;

static inline bool is_tensor_type(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR;
}

static inline bool tensor_has_converted_use(const tensor *each) {
  const operand *use = each->uses;
  while (use && !use->is_converted)
    use = use->next_use;
  return use != NULL;
}

// Whether a copy of an operand must have its elements, and not just its shape.
static inline bool operand_has_contents(const operand *each) {
  return each->is_needed && !each->tensor->is_undefined;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_IN(type, item, list)                                                                                      \
  for (size_t item##_index = 0; item##_index < mica_list_count(list); item##_index++)                                  \
    for (type *item = mica_list_at(list, item##_index); item; item = NULL)
#define EACH_OPERAND(item, site)                                                                                       \
  for (operand *item = site_operand_from(site, 0); item; item = site_operand_from(site, item->index + 1))
// NOLINTEND(bugprone-macro-parentheses)

// survey.c: finds the ops, blocks and tensors.
body *body_survey(const bufferizer *shared, mica_op *root);
// The first tensor operand at or after an index, or NULL.
operand *site_operand_from(const site *at, size_t index);
tensor *body_add_hub(body *self, const site *at, bool is_read_only);
void body_link(body *self, operand *source, tensor *target, link_kind kind);
tensor *tensor_leader(tensor *member);
// Puts two tensors into one class, while neither has spans.
void tensor_unite(tensor *a, tensor *b);

// describe.c: asks each op what it does with them. False after a diagnostic.
bool body_describe(body *self);

// places.c: finds where each tensor and operand lies. What is copied by now starts a buffer of its own.
void body_find_places(body *self);
bool place_equals(place *a, place *b);
// The same but for their shapes.
bool place_has_same_elements(place *a, place *b);
bool place_is_within(place *inner, place *outer);
bool place_is_apart(place *a, place *b);
// The origin of the whole buffer, or NULL if it has none.
const tensor *place_origin(place *at);
// Whether a slice takes all of its whole.
bool slice_takes_all(const mica_slice *slice);

// spans.c: finds where each tensor's contents must be kept.
void body_find_spans(body *self);
void class_add(alias_class *class, span *item, bool is_write);

// choose.c: chooses the operands that are copied.
void body_choose_copies(const body *self);

// layouts.c: gives each tensor the type of its buffer, and copies what would have the wrong one. False after a
// diagnostic.
bool body_infer_layouts(body *self);
// These are NULL, quietly, if no memref can have the elements.
const mica_type *buffer_type_plain(const mica_type *shaped, const mica_attr *memory_space);
const mica_type *buffer_type_by_rule(const mica_type *shaped, mica_layout_rule rule);
// The type of the part that an operand's op takes from a buffer of type `whole`, or NULL if that has no strides.
const mica_type *buffer_type_of_slice(const operand *taken, const mica_type *whole);

// explain.c: says why an operand is copied, if remarks are wanted.
void operand_remark_on_copy(const body *self, const operand *each);

// rewrite.c: changes the IR. Both return false after a diagnostic.

// An op whose hook leaves its function, and so must wait until no other thread is at work.
typedef struct postponed_op {
  mica_op *op;
  const mica_bufferization_interface *table;
} postponed_op;

typedef MICA_VECTOR(postponed_op) postponed_vector;

bool body_rewrite(body *self, postponed_vector *postponed);
bool rewrite_postponed(const bufferizer *shared, const postponed_vector *postponed);

#endif
