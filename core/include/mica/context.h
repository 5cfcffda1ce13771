// Sessions and contexts.
//
// A session holds what a whole run shares: options, source files, the diagnostic handler and statistics. It may serve
// several contexts on several threads, and outlives them. A context owns dialects, types, attributes and IR, and
// destroying it frees them all at once.
#ifndef MICA_CONTEXT_H
#define MICA_CONTEXT_H

#include <mica/base.h>

// Sessions

// Every option is zero until it is set. Set them before making contexts.
typedef enum mica_option {
  MICA_OPTION_ALLOW_UNREGISTERED, // Admit ops, types and attributes that no dialect defines.
  MICA_OPTION_THREADS,            // The most threads to use; zero for one on each core.
  MICA_OPTION_MEMORY_LIMIT,       // Bytes that each context may take before it halts; zero for no limit.
  MICA_OPTION_CHECK_HANDLES,      // Keep erased IR, to report its use. See "Misuse" in mica/ir.h.
} mica_option;

// Makes a session. It copies the name.
MICA_API mica_session *mica_session_create(const char *name);
// Frees a session, after all its contexts. NULL is ignored.
MICA_API void mica_session_destroy(mica_session *session);
MICA_API const char *mica_session_name(const mica_session *session);
// An option that this release lacks reads as zero, and setting it is an error.
MICA_API uint64_t mica_session_option(const mica_session *session, mica_option option);
MICA_API void mica_session_set_option(mica_session *session, mica_option option, uint64_t value);

// Adds to the statistic of this name, from any thread. The name is copied.
MICA_API void mica_session_add_statistic(mica_session *session, const char *name, uint64_t amount);
// Visits the statistics in order of name.
MICA_API void mica_session_visit_statistics(mica_session *session,
                                            void (*visit)(const char *name, uint64_t total, void *user_data),
                                            void *user_data);

// Source files, kept so that diagnostics can quote them. The session owns them, until they are removed.

typedef struct mica_source mica_source;

// Keeps a copy of `text`, whose first line is line `first_line` (usually 1) of the file `name`.
MICA_API const mica_source *mica_session_add_source(mica_session *session, const char *name, mica_str text,
                                                    uint32_t first_line);
// Reads a file, or standard input for "-". Returns NULL after a diagnostic.
MICA_API const mica_source *mica_session_open_source(mica_session *session, const char *path);
// Frees a source, which you must not use again, and which no thread may be parsing. IR that was read from it stays, and
// so do its rules. A diagnostic at one of its locations keeps its file, line and column, and quotes what
// `mica_session_find_source` then gives, if anything. NULL is ignored, and one that the session lacks is an error.
MICA_API void mica_session_remove_source(mica_session *session, const mica_source *source);
// Bytes that the session's sources take now. No context counts them.
MICA_API size_t mica_session_source_memory(mica_session *session);
// The latest source that holds this line of this file, or NULL.
MICA_API const mica_source *mica_session_find_source(mica_session *session, mica_str name, uint32_t line);
MICA_API const char *mica_source_name(const mica_source *source);
// A zero byte follows the text.
MICA_API mica_str mica_source_text(const mica_source *source);
MICA_API uint32_t mica_source_first_line(const mica_source *source);
// A line of the file without its line break, or a string whose `data` is NULL if the source lacks that line.
MICA_API mica_str mica_source_line(const mica_source *source, uint32_t line);

// Contexts

// Makes a context that has the builtin dialect. Given NULL, it makes and owns a session with the default options.
MICA_API mica_context *mica_context_create(mica_session *session);
// Frees a context and all that it owns. NULL is ignored.
MICA_API void mica_context_destroy(mica_context *context);
MICA_API mica_session *mica_context_session(const mica_context *context);
MICA_API uint64_t mica_context_option(const mica_context *context, mica_option option);

// Bytes that the context holds now.
MICA_API size_t mica_context_memory(const mica_context *context);
// Whether the context has passed its memory limit, which it reports once. Small allocations still succeed, but a loop
// that makes IR should ask this and stop. A halted context stays halted.
MICA_API bool mica_context_is_halted(const mica_context *context);

#define MICA_ATTACHMENT .size = sizeof(mica_attachment_def)

// State that some code keeps once in each context. The table's address is the key, so it must outlive the context.
typedef struct mica_attachment_def {
  size_t size;
  void *(*create)(mica_context *context, void *user_data);
  void (*release)(void *state); // Optional. Runs when the context is destroyed, latest first.
  void *user_data;
} mica_attachment_def;

// The state for `def`, which is created on the first request. Safe on any thread.
MICA_API void *mica_context_attachment(mica_context *context, const mica_attachment_def *def);

// What the calling thread is doing, for whoever explains a change or a fault.
typedef enum mica_activity { MICA_ACTIVITY_PASS, MICA_ACTIVITY_PATTERN } mica_activity;

// Sets the name of an activity, or NULL for none, and returns the name before. The name is not copied.
MICA_API const char *mica_context_set_activity(mica_context *context, mica_activity activity, const char *name);
MICA_API const char *mica_context_activity(mica_context *context, mica_activity activity);

// Runs `task` for each index below `count`, on as many threads as the session allows, and says whether all returned
// true. Every task runs, and diagnostics arrive in order of index. Tasks must touch IR in different isolated ops.
// Inside a task, and while the calling thread has listeners or a checkpoint, tasks run one after another.
MICA_API bool mica_context_run_parallel(mica_context *context, size_t count,
                                        bool (*task)(size_t index, void *user_data), void *user_data);

// Returns `step(user_data)`, which runs on a fresh stack if this one is low. Recursion that goes through here at each
// level of regions can go to any depth.
MICA_API bool mica_descend(bool (*step)(void *user_data), void *user_data);

// The constant pool holds bulk data once, by content.

// Dense, from zero. Ids depend on the order of insertion, so they must never show in output.
typedef uint32_t mica_constant_id;
#define MICA_CONSTANT_NONE UINT32_MAX

// Copies `bytes` into the pool, unless it has them. Returns MICA_CONSTANT_NONE after a diagnostic if they do not fit.
MICA_API mica_constant_id mica_pool_insert(mica_context *context, mica_str bytes);
// The bytes of a constant, aligned for any number. `data` is NULL for an unknown id.
MICA_API mica_str mica_pool_bytes(mica_context *context, mica_constant_id id);
// How many constants the pool holds.
MICA_API size_t mica_pool_count(mica_context *context);

#endif
