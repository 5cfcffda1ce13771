// Contexts: making and destroying them, and finding the calling thread's part of one.
#include "context/context.h"

#include "attr/store.h"
#include "context/missing.h"
#include "support/hash.h"
#include "support/table.h"

typedef struct attachment {
  struct attachment *older;
  const mica_attachment_def *key;
  void *state;
  void (*release)(void *state);
} attachment;

_Thread_local thread_state *helper_state;
_Thread_local mica_context *checking_context;

static void thread_init(thread_state *thread, mica_context *context) {
  thread->owner = &helper_state;
  thread->context = context;
  thread->lasting = thread->scratch = (mica_arena){.context = context};
  thread->graph = thread->blocks = thread->attrs = (mica_arena){.context = context, .only_grows = true};
}

// A thread that starts after another has ended may get the same identity, and then takes over that one's part.
static NOINLINE thread_state *find_thread(mica_context *context) {
  thread_state *_Atomic *bucket = &context->threads[hash_pointer(0, &helper_state) % THREAD_BUCKETS];
  for (thread_state *thread = atomic_load_explicit(bucket, memory_order_acquire); thread; thread = thread->next)
    if (thread->owner == &helper_state)
      return thread;
  thread_state *thread = heap_allocate_zeroed(context, sizeof *thread);
  thread_init(thread, context);
  thread->next = atomic_load(bucket);
  while (!atomic_compare_exchange_weak(bucket, &thread->next, thread)) {
  }
  return thread;
}

NOINLINE thread_state *context_other_thread(mica_context *context) {
  return LIKELY(helper_state && helper_state->context == context) ? helper_state : find_thread(context);
}

static void each_thread(mica_context *context, void (*visit)(thread_state *thread)) {
  for (size_t i = 0; i < THREAD_BUCKETS; i++)
    for (thread_state *thread = context->threads[i], *next; thread; thread = next) {
      next = thread->next;
      visit(thread);
    }
  visit(&context->creator);
}

static void clear_scratch(thread_state *thread) {
  arena_clear(&thread->scratch);
}

static void thread_destroy(thread_state *thread) {
  mica_context *context = thread->context;
  arena_clear(&thread->scratch);
  arena_clear(&thread->lasting);
  arena_clear(&thread->graph);
  arena_clear(&thread->blocks);
  arena_clear(&thread->attrs);
  VECTOR_FREE(context, thread->listeners);
  VECTOR_FREE(context, thread->journal);
  VECTOR_FREE(context, thread->checkpoints);
  if (thread != &context->creator)
    heap_free(context, thread);
}

mica_context *context_create(mica_session *session, attr_reader read_attr) {
  mica_context *context = heap_allocate_zeroed(NULL, sizeof *context);
  context->owns_session = !session;
  context->session = session ? session : mica_session_create("mica");
  context->memory_limit = context->session->options[MICA_OPTION_MEMORY_LIMIT];
  context->checks_handles = context->session->options[MICA_OPTION_CHECK_HANDLES];
  if (context->checks_handles)
    checking_context = context;
  mutex_init_recursive(&context->lock);
  thread_init(&context->creator, context);
  context->creator_identity = context->creator.owner;
  pool_create(context);
  attr_store_create(context);
  context->attrs->read_text = read_attr;
  lattice_create(context);
  registry_create(context);
  return context;
}

void mica_context_destroy(mica_context *context) {
  if (!context)
    return;
  // These two may run plugins' code, so they go while the plugins are loaded.
  each_thread(context, clear_scratch);
  for (const attachment *entry = context->attachments; entry; entry = entry->older)
    if (entry->release)
      entry->release(entry->state);
  registry_destroy(context);
  lattice_destroy(context);
  attr_store_destroy(context);
  pool_destroy(context);
  graph_destroy(context);
  each_thread(context, thread_destroy);
  session_forget(context->session, context);
  if (checking_context == context)
    checking_context = NULL;
  if (context->owns_session)
    mica_session_destroy(context->session);
  pthread_mutex_destroy(&context->lock);
  heap_free(NULL, context);
}

mica_session *mica_context_session(const mica_context *context) {
  return context->session;
}

uint64_t mica_context_option(const mica_context *context, mica_option option) {
  return mica_session_option(context->session, option);
}

size_t mica_context_memory(const mica_context *context) {
  return context->memory;
}

bool context_report_halt(mica_context *context) {
  if (!atomic_exchange(&context->halt_reported, true))
    session_report(context->session, context,
                   MICA_MESSAGE("stopped at the memory limit of {} bytes", context->memory_limit));
  return true;
}

bool mica_context_is_halted(const mica_context *context) {
  return context_is_halted(context);
}

mica_arena *mica_context_arena(mica_context *context) {
  return &context_thread(context)->lasting;
}

mica_arena *mica_context_scratch(mica_context *context) {
  return &context_thread(context)->scratch;
}

static const attachment *find_attachment(mica_context *context, const mica_attachment_def *key) {
  const attachment *entry = atomic_load_explicit(&context->attachments, memory_order_acquire);
  while (entry && entry->key != key)
    entry = entry->older;
  return entry;
}

static const attachment *create_attachment(mica_context *context, const mica_attachment_def *key) {
  mica_attachment_def def;
  table_read(&def, sizeof def, key);
  context_thread(context)->locked_hooks++;
  void *state = def.create ? def.create(context, def.user_data) : NULL;
  context_thread(context)->locked_hooks--;
  if (!def.create)
    missing_report("mica_context_attachment", context, MICA_ERROR, "create");
  attachment *entry = arena_take(mica_context_arena(context), sizeof *entry);
  *entry = (attachment){context->attachments, key, state, def.create ? def.release : NULL};
  context->attachments = entry;
  return entry;
}

void *mica_context_attachment(mica_context *context, const mica_attachment_def *def) {
  if (!GIVEN(context, def))
    return NULL;
  const attachment *entry = find_attachment(context, def);
  if (UNLIKELY(!entry)) {
    pthread_mutex_lock(&context->lock);
    entry = find_attachment(context, def);
    entry = entry ? entry : create_attachment(context, def);
    pthread_mutex_unlock(&context->lock);
  }
  return entry->state;
}

const char *mica_context_set_activity(mica_context *context, mica_activity activity, const char *name) {
  const char *before = mica_context_activity(context, activity);
  if ((size_t)activity < ACTIVITY_COUNT)
    context_thread(context)->activities[activity] = name;
  return before;
}

const char *mica_context_activity(mica_context *context, mica_activity activity) {
  return (size_t)activity < ACTIVITY_COUNT ? context_thread(context)->activities[activity] : NULL;
}
