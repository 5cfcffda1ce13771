// The parent only waits, and explains the status with which the fork ends.
#include "guard.h"

#include <mica/diagnostic.h>

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// The program may call `exit` itself, but is unlikely to choose this status.
enum { FAILURE_WAS_REPORTED = 251, HANDLER_STACK_SIZE = 64 * 1024 };

// What the program printed before it crashed is what its author needs most.
static void flush_and_crash(int number) {
  fflush(stdout); // NOLINT(bugprone-signal-handler): the process is lost already.
  raise(number);
}

// The handler has a stack of its own, since the crash may be that the program's has overflowed.
static void flush_on_crash(void *stack) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  const struct sigaction action = {.sa_handler = flush_and_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = HANDLER_STACK_SIZE}, NULL);
  for (size_t i = 0; i < MICA_COUNT(crashes); i++)
    sigaction(crashes[i], &action, NULL);
}

_Noreturn void guard_leave(bool has_succeeded) {
  fflush(NULL);
  _exit(has_succeeded ? 0 : FAILURE_WAS_REPORTED);
}

static bool explain(const mica_op *function, int status) {
  if (WIFSIGNALED(status))
    return MICA_OP_ERROR(function, "crashed as native code ({}); without --native, the interpreter may say where",
                         (const char *)strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) && WEXITSTATUS(status) != FAILURE_WAS_REPORTED)
    return MICA_OP_ERROR(function, "exited with status {}", WEXITSTATUS(status));
  return !WEXITSTATUS(status);
}

bool guard_run(const mica_op *function, bool (*run)(void *data), void *data) {
  fflush(NULL);
  const pid_t child = fork();
  if (!child) {
    char handler_stack[HANDLER_STACK_SIZE];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    flush_on_crash(handler_stack);
    guard_leave(run(data));
  }
  int status;
  if (child > 0 && waitpid(child, &status, 0) == child)
    return explain(function, status);
  warn("error: cannot run the program");
  return false;
}
