// The inside of sessions and contexts, and the part of a context that each thread has to itself.
#ifndef MICA_CONTEXT_CONTEXT_H
#define MICA_CONTEXT_CONTEXT_H

#include "support/arena.h"
#include "support/intern.h"
#include "support/vector.h"

#include <mica/change.h>
#include <mica/context.h>
#include <mica/remark.h>

#include <pthread.h>

enum { OPTION_COUNT = MICA_OPTION_CHECK_HANDLES + 1, ACTIVITY_COUNT = MICA_ACTIVITY_PATTERN + 1 };

// At least this many zero bytes follow a source's text, so that a lexer can read ahead in wide steps.
enum { SOURCE_PADDING = 64 };

// It may open a source, and is no part of its first line.
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct mica_source {
  struct mica_source *older;
  char *name;
  mica_str text;
  uint32_t first_line;
  size_t mapped_size;          // Zero if the text is on the heap.
  _Atomic uint64_t last_found; // A line's index and offset, from which the next search can start.
  _Atomic size_t holders;      // The session, until the source is removed, and whoever else is reading it.
};

// Makes a text the latest source of its name, so that an error can quote it. The same text is kept only once.
void source_quote(mica_session *session, const char *name, mica_str text);
// Keeps a source alive for as long as what is now made in `arena`, even if it is removed from its session.
void source_hold(const mica_source *source, mica_arena *arena);
// Like `mica_session_find_source`, but the source stays alive until it is dropped, whatever other threads remove.
const mica_source *source_find_held(mica_session *session, mica_str name, uint32_t line);
// NULL is ignored.
void source_drop(const mica_source *source);

// Lets the system take back the pages of a mapped file between two points. They come back if they are read again.
void source_release(const mica_source *source, const char *from, const char *to);

typedef struct diagnostic_list {
  mica_diagnostic *first, *last;
} diagnostic_list;

struct mica_session {
  char *name;
  uint64_t options[OPTION_COUNT];
  mica_annotator_fn annotator;
  void *annotator_data;
  mica_remark_filter_fn remark_filter;
  void *remark_filter_data;
  pthread_mutex_t lock; // Recursive. Guards the rest.
  mica_source *sources;
  struct statistic *statistics;
  mica_handler_fn handler;
  void *handler_data;
  diagnostic_list kept;
  _Atomic size_t error_count;
};

// The session that a diagnostic goes to, also if it has no context.
mica_session *diagnostic_session(const mica_diagnostic *diagnostic);

// Reports straight to the session, past any capture. `context` may be NULL.
void session_report(mica_session *session, mica_context *context, const char *format, const mica_part *arguments,
                    size_t count);
// The same without allocating.
void session_report_exhaustion(mica_session *session);
// Frees the kept diagnostics of one context.
void session_forget(mica_session *session, const mica_context *context);
void sources_drop(mica_source *newest);

// Ends the thread's innermost capture and returns what it holds, to be forwarded later from any thread.
diagnostic_list capture_take(mica_capture *capture);
void diagnostics_forward(diagnostic_list list);

void mutex_init_recursive(pthread_mutex_t *mutex);

typedef struct listener {
  mica_listener_fn notify;
  void *user_data;
} listener;

// Erased IR of up to this many words is recycled by size; larger pieces come from the heap.
enum { RECYCLED_WORDS = 128 };

typedef struct thread_state {
  const void *owner;
  struct thread_state *next;
  mica_context *context;
  bool is_watched;       // It has a listener or an open checkpoint.
  bool is_annotating;    // It is inside the session's annotator.
  bool is_task;          // It is inside `mica_context_run_parallel`.
  uint32_t locked_hooks; // How many hooks it is running under the context's lock, which other threads would wait for.
  uint64_t change_count; // Primitive changes so far.
  uint64_t misuse_count; // Calls refused so far. A pass that adds to it has failed.
  uint64_t error_count;  // Errors emitted so far, by which a hook that fails in silence is noticed.
  uint64_t rollback_count;
  mica_arena lasting, scratch;
  // For the IR alone, so that neighbours in it are neighbours in memory. A walk of blocks passes over no ops.
  mica_arena graph, blocks;
  mica_arena attrs;                  // Those that this thread was the first to make.
  struct draft_bodies *draft_bodies; // See attr/draft_bodies.h.
  void *recycled[RECYCLED_WORDS + 1];
  void *last_recycled[RECYCLED_WORDS + 1]; // The end of each list that is not empty.
  struct shared_pieces *shared_pieces;     // While it works beside other threads. See ir/recycling.h.
  VECTOR(listener) listeners;
  VECTOR(struct undo_step) journal;
  VECTOR(size_t) checkpoints;
  mica_capture *capture;
  struct mica_string_map *outlines; // See shape/structure.c.
  const char *activities[ACTIVITY_COUNT];
  uint32_t pin_depth;       // How many worklists are marking ops: see `op_pin`.
  bool tag_words_are_taken; // See ir/tags.h.
} thread_state;

enum { THREAD_BUCKETS = 32 };

// What every thread keeps reading comes first, out of the cache lines that any thread keeps writing.
struct mica_context {
  mica_session *session;
  const void *creator_identity; // The `owner` of `creator`.
  bool owns_session, checks_handles;
  _Atomic bool halted, halt_reported;
  _Atomic bool has_alias_content; // See `ops_may_have_aliases`.
  size_t memory_limit;
  _Atomic uint32_t running_pipelines; // Dialects register only while this is zero.

  struct attr_store *attrs;   // core/attr
  struct registry *registry;  // core/definition
  struct lattice *lattice;    // core/lattice
  struct constant_pool *pool; // context/pool.c
  // The `external_resources` of the last file that had any, which are only printed again. An array that has for each
  // owner an array of its name and then the names and values of its entries.
  const mica_attr *_Atomic external_resources;
  struct attachment *_Atomic attachments;
  struct large_piece *large_pieces;   // ir/storage.c
  struct epitaph *epitaphs;           // ir/misuse.c
  struct stamp_table *_Atomic stamps; // ir/stamp.c

  thread_state *_Atomic threads[THREAD_BUCKETS];

  // Recursive. Guards whatever is set up on first use. It may be held while attributes are made.
  pthread_mutex_t lock;
  _Atomic uint64_t last_id;
  _Atomic size_t memory;
  thread_state creator; // Of the thread that made the context.
};

// The part of a context that this thread has while it helps another, or NULL. Its own address tells threads apart.
extern _Thread_local thread_state *helper_state __attribute__((tls_model("initial-exec")));

// The context with checked handles that this thread made last. It hears of null handles, which name no context.
extern _Thread_local mica_context *checking_context;

thread_state *context_other_thread(mica_context *context);

static inline thread_state *context_thread(mica_context *context) {
  return LIKELY(context->creator_identity == &helper_state) ? &context->creator : context_other_thread(context);
}

// Reports the halt the first time, and returns true. An allocation cannot do that itself, since it may be under a lock.
bool context_report_halt(mica_context *context);

static inline bool context_is_halted(const mica_context *context) {
  mica_context *shared = (mica_context *)context;
  return UNLIKELY(atomic_load_explicit(&shared->halted, memory_order_relaxed)) && context_report_halt(shared);
}

// How many threads `mica_context_run_parallel` would use if it were called now.
size_t context_parallelism(mica_context *context);
// Whether that is several, and the context holds so much that a walk of its IR is worth starting them.
bool context_is_worth_threads(mica_context *context);

// Each part is set up with the context, in this order, and torn down in reverse.
void attr_store_create(mica_context *context);
void attr_store_destroy(mica_context *context);
void lattice_create(mica_context *context);
void lattice_destroy(mica_context *context);
void registry_create(mica_context *context); // Registers the builtin dialect.
void registry_destroy(mica_context *context);

void pool_create(mica_context *context);
void pool_destroy(mica_context *context);
void graph_destroy(mica_context *context);

// Bulk data can be decoded straight into the pool. Reserving gives NULL after a diagnostic at `loc`.
void *pool_reserve(mica_context *context, mica_loc loc, size_t size);
// Enters the first `size` bytes of a reservation, or frees it if the pool has them already.
mica_constant_id pool_commit(mica_context *context, void *reservation, size_t size);
void pool_abandon(mica_context *context, void *reservation);

#endif
