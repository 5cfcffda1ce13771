// Runs a program whose standard streams are files in memory. Unlike pipes those never fill, so nothing has to poll.
#include "process.h"

#include "input.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

static bool spawn(const process_request *request, FILE *const *streams, pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < STREAM_COUNT; i++)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
  if (request->folder)
    posix_spawn_file_actions_addchdir_np(&actions, request->folder);
  // The signals that the commands ignore are not the child's business.
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  const int failure = posix_spawnp(child, request->program, &actions, &attributes, request->arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  return !failure;
}

static void collect(FILE *stream, text_buffer *buffer) {
  rewind(stream);
  input_copy(stream, text_buffer_open(buffer));
  text_buffer_close(buffer);
}

static bool run_with(const process_request *request, FILE *const *streams, process_result *result) {
  pid_t child;
  int status;
  if (!mica_write_file(request->input, streams[STDIN_FILENO]) || fseek(streams[STDIN_FILENO], 0, SEEK_SET) != 0 ||
      fflush(streams[STDIN_FILENO]) != 0 || !spawn(request, streams, &child) || waitpid(child, &status, 0) < 0)
    return false;
  result->status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
  collect(streams[STDOUT_FILENO], &result->output);
  collect(streams[STDERR_FILENO], &result->errors);
  return true;
}

bool process_run(const process_request *request, process_result *result) {
  FILE *streams[STREAM_COUNT];
  int opened = 0;
  while (opened < STREAM_COUNT && (streams[opened] = fdopen(memfd_create("stream", MFD_CLOEXEC), "w+")))
    opened++;
  const bool ran = opened == STREAM_COUNT && run_with(request, streams, result);
  if (!ran)
    warn("error: cannot run %s", request->program);
  while (opened > 0)
    fclose(streams[--opened]);
  return ran;
}

void process_release(process_result *result) {
  free(result->output.data);
  free(result->errors.data);
}
