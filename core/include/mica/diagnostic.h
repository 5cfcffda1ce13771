// Errors, warnings, remarks and their notes.
//
// A message is a format in which each `{}` stands for the next argument:
//
//     return MICA_OP_ERROR(op, "needs {} operands of type {}", 2, type);
//
// Arguments keep their types until mica/print.h renders them. Nothing else in a format is special.
#ifndef MICA_DIAGNOSTIC_H
#define MICA_DIAGNOSTIC_H

#include <mica/base.h>

typedef struct mica_diagnostic mica_diagnostic;

typedef enum mica_severity { MICA_ERROR, MICA_WARNING, MICA_REMARK, MICA_NOTE } mica_severity;

typedef enum mica_part_kind {
  MICA_PART_TEXT,
  MICA_PART_INT,
  MICA_PART_UINT,
  MICA_PART_ATTR,
  // Only as arguments. A finished message has them as text, since it may outlive the IR.
  MICA_PART_FLOAT,
  MICA_PART_VALUE, // Reads "result 0 of 'arith.addi'" or "argument 1 of a block in 'func.func'".
} mica_part_kind;

// An argument for a message, or a part of a finished one. A type is an attribute. This layout is fixed.
typedef struct mica_part {
  mica_part_kind kind;
  union {
    mica_str text;
    int64_t signed_value;
    uint64_t unsigned_value;
    const mica_attr *attr;
    double float_value;
    const mica_value *value;
  } as;
} mica_part;

// The ending of a noun that follows a count: `"has {} operand{}", count, mica_plural(count)`.
static inline const char *mica_plural(uint64_t count) {
  return count == 1 ? "" : "s";
}

// Making one

// Starts a diagnostic, copying the format and the arguments' text. It must then be emitted.
MICA_API mica_diagnostic *mica_diagnostic_create(mica_context *context, mica_severity severity, mica_loc loc,
                                                 const char *format, const mica_part *arguments, size_t count);
// Starts a diagnostic at an op's location, whose message opens with the op's name in quotes. A NULL op gives NULL,
// which the next three calls ignore.
MICA_API mica_diagnostic *mica_diagnostic_create_at_op(const mica_op *op, mica_severity severity, const char *format,
                                                       const mica_part *arguments, size_t count);
// Adds to the end of a message.
MICA_API void mica_diagnostic_append(mica_diagnostic *diagnostic, const char *format, const mica_part *arguments,
                                     size_t count);
// Adds a note, which the diagnostic owns, and returns it.
MICA_API mica_diagnostic *mica_diagnostic_add_note(mica_diagnostic *diagnostic, mica_loc loc, const char *format,
                                                   const mica_part *arguments, size_t count);
// Hands a diagnostic over to be reported. Returns false, so that a failing hook can return the call.
MICA_API bool mica_diagnostic_emit(mica_diagnostic *diagnostic);

// The same, taking a format and up to eight numbers, strings, types, attributes and values. The compiler warns of
// anything else, or refuses it.
#define MICA_DIAGNOSTIC(context, severity, loc, ...)                                                                   \
  mica_diagnostic_create(context, severity, loc, MICA_MESSAGE(__VA_ARGS__))
#define MICA_OP_DIAGNOSTIC(op, severity, ...) mica_diagnostic_create_at_op(op, severity, MICA_MESSAGE(__VA_ARGS__))
#define MICA_APPEND(diagnostic, ...) mica_diagnostic_append(diagnostic, MICA_MESSAGE(__VA_ARGS__))
#define MICA_ADD_NOTE(diagnostic, loc, ...) mica_diagnostic_add_note(diagnostic, loc, MICA_MESSAGE(__VA_ARGS__))

// Report an error at once, and are false.
#define MICA_ERROR_AT(context, loc, ...) mica_diagnostic_emit(MICA_DIAGNOSTIC(context, MICA_ERROR, loc, __VA_ARGS__))
#define MICA_OP_ERROR(op, ...) mica_diagnostic_emit(MICA_OP_DIAGNOSTIC(op, MICA_ERROR, __VA_ARGS__))

// Reading one

// NULL for a diagnostic of the session itself, whose location is unknown.
MICA_API mica_context *mica_diagnostic_context(const mica_diagnostic *diagnostic);
MICA_API mica_severity mica_diagnostic_severity(const mica_diagnostic *diagnostic);
MICA_API mica_loc mica_diagnostic_loc(const mica_diagnostic *diagnostic);
// The message is its parts, one after another. A part past the end is NULL.
MICA_API const mica_part *mica_diagnostic_part(const mica_diagnostic *diagnostic, size_t index);
MICA_API const mica_diagnostic *mica_diagnostic_first_note(const mica_diagnostic *diagnostic);
// The next note, or the next diagnostic that was kept or captured, or NULL.
MICA_API const mica_diagnostic *mica_diagnostic_next(const mica_diagnostic *diagnostic);

// Receiving them

// Sees each diagnostic, one call at a time. The diagnostic is freed afterwards.
typedef void (*mica_handler_fn)(const mica_diagnostic *diagnostic, void *user_data);

// Sets the handler. With none, the session keeps diagnostics until they are cleared or their context is destroyed.
MICA_API void mica_session_set_handler(mica_session *session, mica_handler_fn handler, void *user_data);
// Adds to a diagnostic about an op as it starts, while the op is still as it was found.
typedef void (*mica_annotator_fn)(mica_diagnostic *diagnostic, const mica_op *op, void *user_data);

// Has each `mica_diagnostic_create_at_op` call `annotator`, on its own thread, unless that is the caller. Set it before
// making contexts.
MICA_API void mica_session_set_annotator(mica_session *session, mica_annotator_fn annotator, void *user_data);
// Those that were kept, oldest first, or NULL. Clearing frees them.
MICA_API const mica_diagnostic *mica_session_first_diagnostic(const mica_session *session);
MICA_API void mica_session_clear_diagnostics(mica_session *session);
// How many errors have reached the session.
MICA_API size_t mica_session_error_count(const mica_session *session);

// A capture holds back what one thread reports, to try something quietly or to report it later. Captures nest.
typedef struct mica_capture mica_capture;

// The same thread must end it.
MICA_API mica_capture *mica_capture_begin(mica_context *context);
MICA_API const mica_diagnostic *mica_capture_first(const mica_capture *capture);
// Gives a location to each held diagnostic that has none.
MICA_API void mica_capture_locate(mica_capture *capture, mica_loc loc);
// Adds a note to each held diagnostic, to say what led to it.
MICA_API void mica_capture_add_note(mica_capture *capture, mica_loc loc, const char *format, const mica_part *arguments,
                                    size_t count);
// Ends and frees the thread's innermost capture. Its diagnostics are reported if `forward`, and dropped otherwise.
MICA_API void mica_capture_end(mica_capture *capture, bool forward);

// Of `candidates`, the one that `typed` is most likely a misspelling of, or NULL if none is near.
MICA_API const char *mica_nearest_name(mica_str typed, const char *const *candidates, size_t count);

// MICA_MESSAGE(format, ...) expands to a format, an array of arguments and its length.

#ifndef __cplusplus
static inline mica_part mica_part_str(mica_str text) {
  return (mica_part){.kind = MICA_PART_TEXT, .as.text = text};
}
static inline mica_part mica_part_text(const char *text) {
  return mica_part_str(mica_str_from(text));
}
static inline mica_part mica_part_int(int64_t value) {
  return (mica_part){.kind = MICA_PART_INT, .as.signed_value = value};
}
static inline mica_part mica_part_uint(uint64_t value) {
  return (mica_part){.kind = MICA_PART_UINT, .as.unsigned_value = value};
}
static inline mica_part mica_part_attr(const void *attr_or_type) {
  return (mica_part){.kind = MICA_PART_ATTR, .as.attr = attr_or_type};
}
static inline mica_part mica_part_float(double value) {
  return (mica_part){.kind = MICA_PART_FLOAT, .as.float_value = value};
}
static inline mica_part mica_part_value(const mica_value *value) {
  return (mica_part){.kind = MICA_PART_VALUE, .as.value = value};
}
// The warning is given for a call that is still there after inlining.
#if __has_attribute(warning)
__attribute__((noinline, warning("a message's {} takes only numbers, strings, types, attributes and values")))
#endif
__attribute__((unused)) static mica_part
mica_part_unsupported(int64_t value) {
  return mica_part_int(value);
}

// clang-format off
// The classes of types up to 4 are the integers, with characters, enums and booleans.
#define MICA_PART(x) _Generic((x), \
    mica_str: mica_part_str, char *: mica_part_text, const char *: mica_part_text, \
    mica_type *: mica_part_attr, const mica_type *: mica_part_attr, \
    mica_attr *: mica_part_attr, const mica_attr *: mica_part_attr, \
    mica_value *: mica_part_value, const mica_value *: mica_part_value, \
    float: mica_part_float, double: mica_part_float, long double: mica_part_float, \
    unsigned long: mica_part_uint, unsigned long long: mica_part_uint, \
    default: __builtin_choose_expr(__builtin_classify_type(x) <= 4, mica_part_int, mica_part_unsupported))(x)
#define MICA_PARTS_1(a) MICA_PART(a)
#define MICA_PARTS_2(a, ...) MICA_PART(a), MICA_PARTS_1(__VA_ARGS__)
#define MICA_PARTS_3(a, ...) MICA_PART(a), MICA_PARTS_2(__VA_ARGS__)
#define MICA_PARTS_4(a, ...) MICA_PART(a), MICA_PARTS_3(__VA_ARGS__)
#define MICA_PARTS_5(a, ...) MICA_PART(a), MICA_PARTS_4(__VA_ARGS__)
#define MICA_PARTS_6(a, ...) MICA_PART(a), MICA_PARTS_5(__VA_ARGS__)
#define MICA_PARTS_7(a, ...) MICA_PART(a), MICA_PARTS_6(__VA_ARGS__)
#define MICA_PARTS_8(a, ...) MICA_PART(a), MICA_PARTS_7(__VA_ARGS__)
#define MICA_MESSAGE_BARE(n, format) format, NULL, 0
#define MICA_MESSAGE_WITH(n, format, ...) format, (const mica_part[]){MICA_PARTS_##n(__VA_ARGS__)}, n
#define MICA_MESSAGE_PICK(f, a1, a2, a3, a4, a5, a6, a7, a8, choice, ...) choice
#define MICA_MESSAGE_CALL(macro, n, ...) macro(n, __VA_ARGS__)
#define MICA_MESSAGE(...) MICA_MESSAGE_CALL( \
    MICA_MESSAGE_PICK(__VA_ARGS__, MICA_MESSAGE_WITH, MICA_MESSAGE_WITH, MICA_MESSAGE_WITH, MICA_MESSAGE_WITH, \
        MICA_MESSAGE_WITH, MICA_MESSAGE_WITH, MICA_MESSAGE_WITH, MICA_MESSAGE_WITH, MICA_MESSAGE_BARE, -), \
    MICA_MESSAGE_PICK(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, 0, -), __VA_ARGS__)
// clang-format on
#endif

#endif
