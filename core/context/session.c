// Sessions: their options and statistics.
#include "context/context.h"

#include "context/missing.h"
#include "support/hash.h"

#include <string.h>

typedef struct statistic {
  char *name;
  uint64_t total;
  UT_hash_handle hh;
} statistic;

void mutex_init_recursive(pthread_mutex_t *mutex) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(mutex, &attributes);
  pthread_mutexattr_destroy(&attributes);
}

mica_session *mica_session_create(const char *name) {
  WARN_IF_NULL(NULL, name);
  mica_session *session = heap_allocate_zeroed(NULL, sizeof *session);
  session->name = heap_copy(NULL, mica_str_from(name));
  mutex_init_recursive(&session->lock);
  return session;
}

void mica_session_destroy(mica_session *session) {
  if (!session)
    return;
  mica_session_clear_diagnostics(session);
  sources_drop(session->sources);
  statistic *entry, *following;
  HASH_ITER (hh, session->statistics, entry, following) {
    HASH_DEL(session->statistics, entry);
    heap_free(NULL, entry->name);
    heap_free(NULL, entry);
  }
  pthread_mutex_destroy(&session->lock);
  heap_free(NULL, session->name);
  heap_free(NULL, session);
}

const char *mica_session_name(const mica_session *session) {
  return session->name;
}

uint64_t mica_session_option(const mica_session *session, mica_option option) {
  return (size_t)option < OPTION_COUNT ? session->options[option] : 0;
}

void mica_session_set_option(mica_session *session, mica_option option, uint64_t value) {
  if ((size_t)option < OPTION_COUNT)
    session->options[option] = value;
  else
    session_report(session, NULL, MICA_MESSAGE("this release of Mica has no option number {}", (int)option));
}

void mica_session_add_statistic(mica_session *session, const char *name, uint64_t amount) {
  if (!GIVEN_TO_SESSION(session, name))
    return;
  pthread_mutex_lock(&session->lock);
  statistic *entry;
  HASH_FIND_STR(session->statistics, name, entry);
  if (!entry) {
    entry = heap_allocate_zeroed(NULL, sizeof *entry);
    entry->name = heap_copy(NULL, mica_str_from(name));
    HASH_ADD_KEYPTR(hh, session->statistics, entry->name, strlen(name), entry);
  }
  entry->total += amount;
  pthread_mutex_unlock(&session->lock);
}

static int compare_names(const statistic *a, const statistic *b) {
  return strcmp(a->name, b->name);
}

void mica_session_visit_statistics(mica_session *session,
                                   void (*visit)(const char *name, uint64_t total, void *user_data), void *user_data) {
  if (!GIVEN_TO_SESSION(session, visit))
    return;
  pthread_mutex_lock(&session->lock);
  HASH_SORT(session->statistics, compare_names);
  for (const statistic *entry = session->statistics; entry; entry = entry->hh.next)
    visit(entry->name, entry->total, user_data);
  pthread_mutex_unlock(&session->lock);
}
