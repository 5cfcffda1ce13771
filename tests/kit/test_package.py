"""The Debian package, unpacked where it harms nothing."""
import shutil
import unittest

from scratch import FOLDED, ScratchTest


@unittest.skipUnless(shutil.which("dpkg-deb"), "this system has no Debian packages")
class Package(ScratchTest):
    def test_the_package_names_its_dependencies_and_works(self) -> None:
        self.shell('cpack --config "$BUILD/CPackConfig.cmake" -B .; dpkg-deb --extract mica_*.deb root')
        self.assertIn("libmimalloc", self.output("dpkg-deb --field mica_*.deb Depends"))
        self.assertIn("libisl", self.output("dpkg-deb --field mica_*.deb Depends"))
        self.use_prefix(self.folder / "root/usr")
        self.assertIn(FOLDED, self.output("root/usr/bin/mica-opt --canonicalize fold.mlir"))
        self.assertIn("3 passed", self.output("""mica new poly
            cc -shared -fPIC poly/poly.c $(pkg-config --cflags --libs mica) -o poly.so
            mica test --load-dialect-plugin ./poly.so poly/tests"""))
