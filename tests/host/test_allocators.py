"""However a host comes by Mica, it keeps its own `new` and `malloc`."""
import re

from scratch import ScratchTest

COMPILE = 'g++ -fPIC "$ROOT/tests/host/allocators.cpp" -Wl,--no-as-needed $(pkg-config --cflags --libs mica)'
UNTOUCHED = re.compile(r"new: libstdc\+\+.*\ndelete: libstdc\+\+.*\nmalloc: libc\..*\ncaught\n")
OPENER = """#include <dlfcn.h>
int main(int count, char **paths) {
  dlopen(paths[1], RTLD_NOW | RTLD_GLOBAL);
  return !((_Bool (*)(void *, void *))dlsym(dlopen(paths[2], RTLD_NOW), "probe"))(0, 0);
}
"""


class Allocators(ScratchTest):
    def test_in_a_program(self):
        self.assertRegex(self.output(f"{COMPILE} -o host; ./host"), UNTOUCHED)

    def test_in_a_plugin(self):
        self.assertRegex(self.output(f"{COMPILE} -shared -o p.so; mica-opt --load-dialect-plugin p.so"), UNTOUCHED)

    def test_in_a_library_that_is_opened_after_mica(self):
        self.write("opener.c", OPENER)
        self.shell(f"{COMPILE} -shared -o later.so; cc opener.c -ldl -o opener")
        self.assertRegex(self.output('./opener "$BUILD/lib/libmica.so" ./later.so'), UNTOUCHED)

    def test_mica_itself_still_uses_mimalloc(self):
        statistics = self.shell("MIMALLOC_SHOW_STATS=1 mica-opt fold.mlir").stderr
        self.assertRegex(statistics, r"reserved: +[1-9]")
