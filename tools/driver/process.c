// Runs a program whose standard streams are files in memory. Unlike pipes those never fill, so nothing has to poll.
// It gets a process group of its own, so that a time limit can end all that it started.
#include "process.h"

#include "input.h"
#include "text.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

// Leaves out those that the user has had ignored, as `nohup` does.
static sigset_t interrupt_set(void) {
  sigset_t set;
  sigemptyset(&set);
  struct sigaction action;
  for (size_t i = 0; i < MICA_COUNT(interrupts); i++)
    if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&set, interrupts[i]);
  return set;
}

void process_defer_interrupts(void) {
  const sigset_t set = interrupt_set();
  pthread_sigmask(SIG_BLOCK, &set, NULL);
}

bool process_is_interrupted(void) {
  sigset_t pending;
  sigpending(&pending);
  for (size_t i = 0; i < MICA_COUNT(interrupts); i++)
    if (sigismember(&pending, interrupts[i]))
      return true;
  return false;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// The signals in `awaited` are blocked. An interrupt is raised again, to take effect once the caller lets it.
static bool await(pid_t child, double limit, const sigset_t *awaited, process_result *result) {
  const struct timespec tick = {.tv_nsec = 50L * 1000 * 1000};
  const double start = now();
  int status, interrupt = 0;
  pid_t ended;
  while ((ended = waitpid(child, &status, WNOHANG)) == 0) {
    const int received = sigtimedwait(awaited, NULL, &tick);
    interrupt = received > 0 && received != SIGCHLD ? received : interrupt;
    result->timed_out = limit > 0 && now() - start > limit;
    if (interrupt || result->timed_out)
      kill(-child, SIGKILL);
  }
  if (interrupt)
    raise(interrupt);
  result->seconds = now() - start;
  result->status = ended < 0 ? 0 : WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
  return ended > 0;
}

static bool spawn(const process_request *request, FILE *const *streams, pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < STREAM_COUNT; i++)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
  if (request->folder)
    posix_spawn_file_actions_addchdir_np(&actions, request->folder);
  // The signals that the commands ignore or block are not the child's business.
  sigset_t all, none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  const int failure =
      posix_spawnp(child, request->program, &actions, &attributes, (char *const *)request->arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  return !failure;
}

static mica_str collect(FILE *stream, mica_arena *arena) {
  rewind(stream);
  return input_read_stream(stream, arena);
}

static bool run_with(const process_request *request, FILE *const *streams, mica_arena *arena, process_result *result) {
  if (!mica_write_file(request->input, streams[STDIN_FILENO]) || fseek(streams[STDIN_FILENO], 0, SEEK_SET) != 0 ||
      fflush(streams[STDIN_FILENO]) != 0)
    return false;
  sigset_t awaited = interrupt_set(), before;
  sigaddset(&awaited, SIGCHLD);
  pthread_sigmask(SIG_BLOCK, &awaited, &before);
  pid_t child;
  *result = (process_result){0};
  const bool ran = spawn(request, streams, &child) && await(child, request->seconds, &awaited, result);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (!ran)
    return false;
  result->output = collect(streams[STDOUT_FILENO], arena);
  result->errors = collect(streams[STDERR_FILENO], arena);
  return true;
}

bool process_run(const process_request *request, mica_arena *arena, process_result *result) {
  FILE *streams[STREAM_COUNT];
  int opened = 0;
  while (opened < STREAM_COUNT && (streams[opened] = fdopen(memfd_create("stream", MFD_CLOEXEC), "w+")))
    opened++;
  const bool ran = opened == STREAM_COUNT && run_with(request, streams, arena, result);
  if (!ran)
    warn("error: cannot run %s", request->program);
  while (opened > 0)
    fclose(streams[--opened]);
  return ran;
}

static bool is_in_path(const char *name, mica_arena *arena) {
  for (const char *folder = getenv("PATH"), *end; folder; folder = *end ? end + 1 : NULL) {
    end = strchrnul(folder, ':');
    if (access(mica_arena_printf(arena, "%.*s/%s", (int)(end - folder), folder, name), X_OK) == 0)
      return true;
  }
  return false;
}

// Debian's name with no version may be that of an older one.
const char *process_find_llvm_tool(const char *name, mica_arena *arena) {
  static const char *const versions[] = {"-23", "-22", "-21", "-20", ""};
  for (size_t i = 0; i < MICA_COUNT(versions); i++) {
    const char *program = mica_arena_printf(arena, "%s%s", name, versions[i]);
    if (is_in_path(program, arena))
      return program;
  }
  return NULL;
}
