// What a running program prints.
#include "context/missing.h"
#include "machine/machine.h"
#include "support/float_mode.h"

bool mica_machine_write(mica_machine *machine, mica_str text) {
  if (!GIVEN_ARRAY(machine->context, text.data, text.size))
    return false;
  if (!machine->options.write || !text.size)
    return true;
  const float_mode own = float_mode_enter();
  const bool is_written = machine->options.write(text, machine->options.write_data);
  float_mode_enter(); // The host's function may have set another.
  float_mode_leave(own);
  return is_written || MICA_MACHINE_STOP(machine, MICA_RUN_ABORTED, "cannot write its output");
}
