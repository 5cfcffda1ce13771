// Writes seeded programs on tensors, memrefs and vectors. The author knows what every size will be when the program
// runs, even one that the types leave dynamic, so no program has undefined behaviour. Elements are wrapping integers,
// so the order of a reduction does not matter.
#ifndef MICA_TESTS_AUTHOR_H
#define MICA_TESTS_AUTHOR_H

#include <mica/core.h>

enum { MOST_RANK = 5, MOST_ELEMENTS = 64, MOST_LIVE = 2048, FAVOURITES = 3 };

// A `SIZE` is an index that was made to be a given number, and so is not worth checking.
typedef enum kind { SIZE, INDEX, NUMBER, TENSOR, MEMREF, VECTOR, MASK } kind;

typedef struct extent {
  int value;
  bool is_dynamic;
} extent;

// A type, with the values of its dynamic parts.
typedef struct form {
  kind kind;
  int rank;
  extent sizes[MOST_RANK];
  bool is_strided;
  extent strides[MOST_RANK], offset; // Only if it is strided. A dynamic one that is not known is zero.
} form;

typedef struct value {
  form form;
  const char *name, *type;
} value;

typedef struct author author;
typedef void (*maker)(author *a);

// What a program is about.
typedef struct theme {
  const char *name;
  kind carried;        // What its loops, branches and calls pass along.
  const maker *makers; // Each writes a few ops. NULL ends the list.
  bool has_poison;     // Whether its results may.
} theme;

extern const theme crowd_theme, tensor_theme, linalg_theme, memref_theme, vector_theme, poison_theme, transfer_theme,
    accumulator_theme;

struct author {
  mica_arena *arena;
  const theme *theme;
  uint64_t seed;
  mica_buffer *symbols, *body; // The finished functions and globals, and the function that is being written.
  int favourites[FAVOURITES];  // Of the makers. Most ops come from these few, so that they meet each other.
  int last_name, depth;
  int function_count;         // Of those that are finished, where one may call any that came before.
  int first_live, live_count; // The values that are in scope.
  value live[MOST_LIVE];
};

// author.c: chance and text. All text lasts as long as the arena.

int below(author *a, int bound);
bool one_in(author *a, int odds);
#define ONE_OF(a, ...) ((const char *[]){__VA_ARGS__})[below(a, MICA_COUNT(((const char *[]){__VA_ARGS__})))]
// Fills `order` with the numbers below `count`, shuffled.
void shuffle(author *a, int *order, int count);

#define PRINTS(at) __attribute__((format(printf, at, (at) + 1)))
PRINTS(2) const char *text(author *a, const char *format, ...);
// A list with one more item, after a comma if it needs one.
PRINTS(3) const char *extend(author *a, const char *list, const char *format, ...);
const char *list_of(author *a, const int *numbers, int count);
// An affine map whose results are the dimensions in `chosen`, with 0 for one that is negative.
const char *projection(author *a, int dimensions, const int *chosen, int count);
PRINTS(2) void line(author *a, const char *format, ...);

// A new name. It is picked later only if it is offered.
value declare(author *a, form shape);
value offer(author *a, value made);
// Writes an op with one result, and offers that. `$` stands for its type.
PRINTS(3) value define(author *a, form shape, const char *format, ...);

// forms.c

#define SCALAR(of) ((form){.kind = (of)})
const char *type_of(author *a, form shape);
int count_of(form shape);
// One with a few elements. A vector's sizes are static.
form random_form(author *a, kind of, int least_rank, int most_rank);
// The same sizes, with no layout, as another kind.
form as_kind(form shape, kind of);
// The same with all sizes static, and with any of them dynamic.
form made_static(form shape);
form reshuffled(author *a, form shape);
// Dimension `chosen[i]` becomes dimension i.
form projected(form shape, const int *chosen, int count);
form with_strides(form memref);
// The memref type to which any of these sizes may be cast.
form loosened(form memref);

// values.c

// A value in scope, mostly a recent one, or else a new one.
value pick(author *a, kind of);
value pick_ranked(author *a, kind of, int least_rank, int most_rank);
// One of this kind and these sizes, and one of exactly this type.
value pick_sized(author *a, form shape);
value pick_typed(author *a, form shape);
// A new value of this type, all of whose elements are set.
value fresh(author *a, form shape);
value cast_to(author *a, value source, form shape);
// Arithmetic on two values of one type, and on one and any other.
value combine(author *a, value left, value right);
value altered(author *a, value source);

// An index with this value, which passes may or may not be able to tell.
const char *index_of(author *a, int number);
// An index below `bound`, which may change from one turn of a loop to the next.
const char *index_below(author *a, int bound);
// A list of those, for an element of `shape`.
const char *place_in(author *a, form shape);
// A literal if it is static, and else an index.
const char *mixed(author *a, extent part);
const char *mixed_sizes(author *a, form shape);
const char *dynamic_sizes(author *a, form shape);
// Writes the label of a block whose arguments are `count` new values, and offers them.
void label(author *a, kind of, int count);

// shapes.c: what tensors and memrefs share

typedef struct slice {
  const char *text; // Offsets, sizes and strides.
  form part;
} slice;

slice random_slice(author *a, form whole);
// Asks for the sizes and an element of a tensor or memref.
void inspect(author *a, value source);
// Writes a few expansions, collapses and casts.
void change_shape(author *a, kind of);
// The source has a rank of at least 1, and no layout.
void reshape(author *a, value source);

// control.c

// Starts a region, and returns what `leave` needs to put its values out of scope.
int enter(author *a);
void leave(author *a, int mark);
// Opens a new body. No pass can tell the values of its %zero and %unknown.
void start_function(author *a);
void statements(author *a, int count);
// Writes a few ops of another theme.
void borrow(author *a, const theme *other);
// A number that depends on the indices and numbers since `mark`.
value digest(author *a, int mark);
const char *condition(author *a);
// A module whose @main takes nothing and returns many of its values.
const char *write_program(mica_arena *arena, const theme *about, uint64_t seed);

#endif
