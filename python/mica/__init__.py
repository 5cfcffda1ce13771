"""Mica, an extensible compiler IR framework that reads and writes MLIR's text.

    module = mica.parse(text)
    module.run_passes("canonicalize")
    print(module)

docs/python.md in Mica's sources is the manual.
"""
from ._attributes import Attr, Type
from ._builder import Builder
from ._context import Context
from ._dialect import Dialect
from ._errors import Diagnostic, DiagnosticWarning, Error, Location, StaleError
from ._graph import Block, Region, Use, Value
from ._library import from_c, lib
from ._loading import load_dialect_file, load_plugin, parse
from ._notebook import Trace
from ._op import Op
from ._passes import Pattern, define_pass, pattern
from ._running import Compiled

__version__ = from_c(lib.mica_version())
__all__ = ["Attr", "Block", "Builder", "Compiled", "Context", "Diagnostic", "DiagnosticWarning", "Dialect", "Error",
           "Location", "Op", "Pattern", "Region", "StaleError", "Trace", "Type", "Use", "Value", "define_pass",
           "load_dialect_file", "load_plugin", "parse", "pattern"]

Error.__module__ = StaleError.__module__ = DiagnosticWarning.__module__ = __name__  # As tracebacks name them.
