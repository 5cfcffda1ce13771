// What every other header builds on: the handles, strings, and the conventions of the API.
//
// - Handles are opaque pointers. What a context owns lives until it is erased or the context is destroyed.
// - You own only what comes from a call that has a matching `destroy`. What is made in an arena goes with that arena,
//   and any other result, names and arrays too, is borrowed from the handle that it came from.
// - Arguments are not kept, unless a comment says so. A `user_data` must last as long as its hook may be called.
// - A call that can fail returns false or NULL, and the reason goes to the session as a diagnostic. Your hooks
//   should do the same. A verifier or pass that fails in silence is named in an error.
// - A pointer may be NULL only where a comment says so, or if it is an array of no elements. "Misuse" in mica/ir.h says
//   which mistakes are caught.
// - A table that you fill (`mica_*_def` and its kin) starts with its own size, which its opening macro sets. It only
//   ever grows at its end, and zero means the default, so write it with designated initialisers. An array of tables
//   ends with `{0}`, and the size in its first table is its stride.
// - Any other struct says that its layout is fixed, or that later releases may add fields. Only Mica makes the latter.
// - The only structs that are passed by value are a pointer and a number, such as `mica_str`. Their layout is fixed.
// - A hook is given its table's `user_data`, or a handle that leads to it, such as `mica_op_user_data`.
// - Enumerators keep their values, but a later release may add more, so expect values that you do not know.
// - Names that a programmer writes are C strings. Text that comes from the IR is a `mica_str`.
// - Macros and inline functions are only shorthand. A binding needs none of them.
#ifndef MICA_BASE_H
#define MICA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// With `noplt`, a plugin's calls skip a jump.
#if __has_attribute(noplt)
#define MICA_VISIBLE __attribute__((visibility("default"), noplt))
#else
#define MICA_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define MICA_API extern "C" MICA_VISIBLE
#else
#define MICA_API MICA_VISIBLE
#endif

#define MICA_VERSION "0.2.0"

typedef struct mica_session mica_session;
typedef struct mica_context mica_context;
typedef struct mica_arena mica_arena;
typedef struct mica_dialect mica_dialect;
typedef struct mica_type mica_type;
typedef struct mica_attr mica_attr;
typedef struct mica_op_kind mica_op_kind;
typedef struct mica_op mica_op;
typedef struct mica_region mica_region;
typedef struct mica_block mica_block;
typedef struct mica_value mica_value;
typedef struct mica_use mica_use;
typedef struct mica_edge mica_edge;
typedef struct mica_builder mica_builder;
typedef struct mica_parser mica_parser;
typedef struct mica_printer mica_printer;

// Where something came from, in one word that belongs to a context. Equal locations are equal words.
typedef uint64_t mica_loc;
#define MICA_LOC_UNKNOWN ((mica_loc)0)

// Bytes that someone else owns. They may hold zeros, and need not end in one. This layout is fixed.
typedef struct mica_str {
  const char *data;
  size_t size;
} mica_str;

// The string of a literal.
#define MICA_STR(literal) ((mica_str){"" literal, sizeof(literal) - 1})

// The number of elements in an array.
#define MICA_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Receives output, a piece at a time. Returning false gives up the rest, and the writing call then fails.
typedef bool (*mica_write_fn)(mica_str text, void *user_data);

// The version of the library that is running, such as "0.2.0".
MICA_API const char *mica_version(void);

// A view of a C string. NULL gives the empty string.
MICA_API mica_str mica_str_from(const char *text);

// Whether two strings hold the same bytes.
MICA_API bool mica_str_equal(mica_str a, mica_str b);

// Whether a string holds the bytes of a C string.
MICA_API bool mica_str_is(mica_str string, const char *text);

// A `mica_write_fn` whose user data is a `FILE *`.
MICA_API bool mica_write_file(mica_str text, void *file);

#endif
