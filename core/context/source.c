// Source files. A large one is mapped, so that the parser can give its pages back as it goes and a diagnostic can still
// quote any line.
#include "context/context.h"
#include "context/missing.h"
#include "ir/misuse.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALLEST_MAPPED = 256 << 10, READ_STEP = 16 << 10, OFFSET_BITS = 36 };

static const mica_source *adopt(mica_session *session, const char *name, mica_str text, uint32_t first_line,
                                size_t mapped_size) {
  mica_source *source = heap_allocate_zeroed(NULL, sizeof *source);
  source->name = heap_copy(NULL, mica_str_from(name));
  source->text = text;
  source->first_line = first_line;
  source->mapped_size = mapped_size;
  source->holders = 1;
  pthread_mutex_lock(&session->lock);
  source->older = session->sources;
  session->sources = source;
  pthread_mutex_unlock(&session->lock);
  return source;
}

const mica_source *mica_session_add_source(mica_session *session, const char *name, mica_str text,
                                           uint32_t first_line) {
  WARN_IF_NULL(NULL, name);
  char *copy = heap_allocate(NULL, text.size + SOURCE_PADDING);
  if (text.size)
    memcpy(copy, text.data, text.size);
  memset(copy + text.size, 0, SOURCE_PADDING);
  return adopt(session, name, (mica_str){copy, text.size}, first_line, 0);
}

void source_quote(mica_session *session, const char *name, mica_str text) {
  pthread_mutex_lock(&session->lock);
  mica_source **link = &session->sources;
  while (*link &&
         !((*link)->first_line == 1 && strcmp((*link)->name, name) == 0 && mica_str_equal((*link)->text, text)))
    link = &(*link)->older;
  mica_source *known = *link;
  if (known) {
    *link = known->older;
    known->older = session->sources;
    session->sources = known;
  } else {
    mica_session_add_source(session, name, text, 1);
  }
  pthread_mutex_unlock(&session->lock);
}

// The file is laid over a longer stretch of zero pages, which are its padding.
static const mica_source *map_file(mica_session *session, const char *name, int file, size_t size) {
  const size_t mapped_size = size + SOURCE_PADDING;
  char *text = mmap(NULL, mapped_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (text == MAP_FAILED)
    return NULL;
  if (mmap(text, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED)
    return munmap(text, mapped_size), NULL;
  madvise(text, size, MADV_NOHUGEPAGE); // So that little more is resident than what is being read.
  return adopt(session, name, (mica_str){text, size}, 1, mapped_size);
}

// Returns NULL with `errno` set.
static const mica_source *read_file(mica_session *session, const char *name, int file) {
  const uint64_t limit = session->options[MICA_OPTION_MEMORY_LIMIT];
  VECTOR(char) text = {0};
  for (ssize_t got = 1; got;) {
    VECTOR_RESERVE(NULL, text, (size_t)READ_STEP / 2 + SOURCE_PADDING);
    got = read(file, text.items + text.count, text.capacity - text.count - SOURCE_PADDING);
    const int fault = got < 0 ? errno : limit && text.count > limit ? ENOMEM : 0;
    if (fault && fault != EINTR) {
      VECTOR_FREE(NULL, text);
      errno = fault;
      return NULL;
    }
    text.count += got > 0 ? (size_t)got : 0;
  }
  memset(text.items + text.count, 0, SOURCE_PADDING);
  return adopt(session, name, (mica_str){text.items, text.count}, 1, 0);
}

const mica_source *mica_session_open_source(mica_session *session, const char *path) {
  if (!GIVEN_TO_SESSION(session, path))
    return NULL;
  const bool is_stdin = strcmp(path, "-") == 0;
  const char *name = is_stdin ? "<stdin>" : path;
  const int file = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  const mica_source *source = NULL;
  struct stat status;
  if (file >= 0 && fstat(file, &status) == 0) {
    const bool maps = !is_stdin && S_ISREG(status.st_mode) && status.st_size >= SMALLEST_MAPPED;
    source = maps ? map_file(session, name, file, (size_t)status.st_size) : read_file(session, name, file);
  }
  if (!source)
    session_report(session, NULL, MICA_MESSAGE("cannot read '{}': {}", name, strerror(errno)));
  if (file >= 0 && !is_stdin)
    close(file);
  return source;
}

static void drop(void *data) {
  mica_source *source = data;
  if (!source || atomic_fetch_sub(&source->holders, 1) > 1)
    return;
  if (source->mapped_size)
    munmap((void *)source->text.data, source->mapped_size);
  else
    heap_free(NULL, (void *)source->text.data);
  heap_free(NULL, source->name);
  heap_free(NULL, source);
}

void source_drop(const mica_source *source) {
  drop((void *)source);
}

void sources_drop(mica_source *newest) {
  for (mica_source *source = newest, *older; source; source = older) {
    older = source->older;
    drop(source);
  }
}

void source_hold(const mica_source *source, mica_arena *arena) {
  ((mica_source *)source)->holders++;
  mica_arena_defer(arena, drop, (void *)source);
}

void mica_session_remove_source(mica_session *session, const mica_source *source) {
  if (!USABLE(session) || !source)
    return;
  pthread_mutex_lock(&session->lock);
  mica_source **link = &session->sources;
  while (*link && *link != source)
    link = &(*link)->older;
  if (*link) {
    *link = source->older;
    source_drop(source);
  } else {
    session_report(session, NULL, MICA_MESSAGE("{} was given a source that this session does not hold", __func__));
  }
  pthread_mutex_unlock(&session->lock);
}

size_t mica_session_source_memory(mica_session *session) {
  if (!USABLE(session))
    return 0;
  size_t total = 0;
  pthread_mutex_lock(&session->lock);
  for (const mica_source *source = session->sources; source; source = source->older)
    total += sizeof *source + strlen(source->name) + source->text.size + SOURCE_PADDING;
  pthread_mutex_unlock(&session->lock);
  return total;
}

void source_release(const mica_source *source, const char *from, const char *to) {
  if (!source->mapped_size)
    return;
  const uintptr_t page_mask = (uintptr_t)sysconf(_SC_PAGESIZE) - 1;
  const uintptr_t start = (uintptr_t)from & ~page_mask, end = (uintptr_t)to & ~page_mask;
  if (start < end)
    madvise((void *)start, end - start, MADV_DONTNEED);
}

const mica_source *mica_session_find_source(mica_session *session, mica_str name, uint32_t line) {
  pthread_mutex_lock(&session->lock);
  const mica_source *source = session->sources;
  while (source && !(mica_str_is(name, source->name) && mica_source_line(source, line).data))
    source = source->older;
  pthread_mutex_unlock(&session->lock);
  return source;
}

const mica_source *source_find_held(mica_session *session, mica_str name, uint32_t line) {
  pthread_mutex_lock(&session->lock);
  mica_source *source = (mica_source *)mica_session_find_source(session, name, line);
  if (source)
    source->holders++;
  pthread_mutex_unlock(&session->lock);
  return source;
}

const char *mica_source_name(const mica_source *source) {
  return source->name;
}

mica_str mica_source_text(const mica_source *source) {
  return source->text;
}

uint32_t mica_source_first_line(const mica_source *source) {
  return source->first_line;
}

// Steps from the line that was found last, since diagnostics tend to come in order.
static const char *find_line(mica_source *source, uint64_t wanted) {
  const char *text = source->text.data, *end = text + source->text.size;
  const uint64_t last = atomic_load_explicit(&source->last_found, memory_order_relaxed);
  const char *start = text + (last & (((uint64_t)1 << OFFSET_BITS) - 1));
  uint64_t index = last >> OFFSET_BITS;
  for (; index > wanted; index--) {
    const char *line_break = memrchr(text, '\n', (size_t)(start - 1 - text));
    start = line_break ? line_break + 1 : text;
  }
  for (; index < wanted; index++) {
    const char *line_break = memchr(start, '\n', (size_t)(end - start));
    if (!line_break)
      return NULL;
    start = line_break + 1;
  }
  if (index >> (64 - OFFSET_BITS) == 0)
    atomic_store_explicit(&source->last_found, index << OFFSET_BITS | (uint64_t)(start - text), memory_order_relaxed);
  return start;
}

// Bytecode has no lines, though its ops may have been read from a text of the same name, such as standard input.
mica_str mica_source_line(const mica_source *source, uint32_t line) {
  const bool may_have_line = line >= source->first_line && strncmp(source->text.data, "ML\xEFR", 4) != 0;
  const char *start = may_have_line ? find_line((mica_source *)source, line - source->first_line) : NULL;
  if (!start)
    return (mica_str){0};
  if (start == source->text.data && strncmp(start, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
    start += strlen(BYTE_ORDER_MARK);
  const size_t rest = (size_t)(source->text.data + source->text.size - start);
  const char *line_break = memchr(start, '\n', rest);
  const size_t size = line_break ? (size_t)(line_break - start) : rest;
  return (mica_str){start, size - (size && start[size - 1] == '\r')};
}
