// Remarks on optimization: what a pass did or declined to do, at the op's source line.
//
//     MICA_REMARK_AT(loop, MICA_REMARK_MISSED, "is not tiled, since {} may alias {}", a, b);
//
// Each is a diagnostic whose category is the name of the running pass. None is made unless the session asks for it.
#ifndef MICA_REMARK_H
#define MICA_REMARK_H

#include <mica/diagnostic.h>

typedef enum mica_remark_kind {
  MICA_REMARK_PASSED,   // Something was done.
  MICA_REMARK_MISSED,   // Something was not, because it might be wrong or would not pay.
  MICA_REMARK_FAILED,   // Something that the user asked for could not be done.
  MICA_REMARK_ANALYSIS, // Something was found out.
} mica_remark_kind;

// Whether to make the remarks of one kind in one category, which is empty outside any pass. Any thread may ask.
typedef bool (*mica_remark_filter_fn)(mica_remark_kind kind, const char *category, void *user_data);

// Set it before running passes. With NULL there are no remarks.
MICA_API void mica_session_set_remark_filter(mica_session *session, mica_remark_filter_fn filter, void *user_data);
// Whether such a remark would be made now, for a pass that has work to do to word it.
MICA_API bool mica_remark_is_wanted(mica_context *context, mica_remark_kind kind);

// Starts a remark, to add notes to and emit. If it is not wanted this is NULL, which those calls ignore.
MICA_API mica_diagnostic *mica_remark_create(const mica_op *op, mica_remark_kind kind, const char *format,
                                             const mica_part *arguments, size_t count);
#define MICA_REMARK_CREATE(op, kind, ...) mica_remark_create(op, kind, MICA_MESSAGE(__VA_ARGS__))
// Reports one at once, and is false.
#define MICA_REMARK_AT(op, kind, ...) mica_diagnostic_emit(MICA_REMARK_CREATE(op, kind, __VA_ARGS__))

#endif
