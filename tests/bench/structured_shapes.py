"""Shapes of IR on tensors, buffers, loop nests and LLVM's types that make compilers quadratic. See shapes.py."""
from collections.abc import Iterator

from shapes import CANONICALIZE, commas

BUFFERIZE = ["--one-shot-bufferize=bufferize-function-boundaries", "--canonicalize", "--cse"]
DEALLOCATE = ["--buffer-deallocation-pipeline"]
ROW, PART, BUFFER = "tensor<?xf32>", "tensor<4xf32>", "memref<16xf32>"
VIEW = "memref<?xf32, strided<[1], offset: ?>>"
GRID = "memref<16x16xf32>"


def slice_chain(count: int) -> Iterator[str]:
    """Each slice is of the one before, and all are read."""
    yield f"func.func @f(%t0: {ROW}, %n: index, %s0: f32) -> f32 {{"
    for i in range(count):
        yield f"%t{i + 1} = tensor.extract_slice %t{i}[1] [%n] [1] : {ROW} to {ROW}"
        yield f"%x{i} = tensor.extract %t{i + 1}[%n] : {ROW}\n%s{i + 1} = arith.addf %s{i}, %x{i} : f32"
    yield f"return %s{count} : f32\n}}"


def updates(count: int) -> Iterator[str]:
    """One tensor is updated in place, slice by slice."""
    yield f"func.func @f(%t0: {ROW}, %p: {PART}) -> {ROW} {{"
    for i in range(count):
        yield f"%old{i} = tensor.extract_slice %t{i}[{i}] [4] [1] : {ROW} to {PART}"
        yield f"%new{i} = linalg.add ins(%p, %p : {PART}, {PART}) outs(%old{i} : {PART}) -> {PART}"
        yield f"%t{i + 1} = tensor.insert_slice %new{i} into %t{i}[{i}] [4] [1] : {PART} into {ROW}"
    yield f"return %t{count} : {ROW}\n}}"


def versions(count: int) -> Iterator[str]:
    """Every version of a tensor is read after the last has been made, so each needs a buffer of its own."""
    yield f"func.func @f(%t0: {PART}, %n: index, %s0: f32) -> f32 {{"
    for i in range(count):
        yield f"%t{i + 1} = tensor.insert %s0 into %t{i}[%n] : {PART}"
    yield "%first = arith.constant 0 : index"
    for i in range(count):
        yield f"%x{i} = tensor.extract %t{i + 1}[%first] : {PART}\n%s{i + 1} = arith.addf %s{i}, %x{i} : f32"
    yield f"return %s{count} : f32\n}}"


def elementwise_chain(count: int) -> Iterator[str]:
    """All of it could be one op."""
    yield f"func.func @f(%t0: {ROW}, %other: {ROW}) -> {ROW} {{"
    for i in range(count):
        yield f"%t{i + 1} = arith.mulf %t{i}, %other : {ROW}"
    yield f"return %t{count} : {ROW}\n}}"


def products(count: int) -> Iterator[str]:
    """The layers of a model."""
    matrix = "tensor<32x32xf32>"
    yield f"func.func @f(%t0: {matrix}, %w: {matrix}, %zero: f32) -> {matrix} {{\n%empty = tensor.empty() : {matrix}"
    for i in range(count):
        yield f"%z{i} = linalg.fill ins(%zero : f32) outs(%empty : {matrix}) -> {matrix}"
        yield f"%t{i + 1} = linalg.matmul ins(%t{i}, %w : {matrix}, {matrix}) outs(%z{i} : {matrix}) -> {matrix}"
    yield f"return %t{count} : {matrix}\n}}"


def transfers(count: int) -> Iterator[str]:
    """A loop reads and writes each part of the tensor that it carries."""
    yield f"func.func @f(%t: {ROW}, %n: index, %step: index, %pad: f32) -> {ROW} {{"
    yield from (f"%c{i} = arith.constant {4 * i} : index" for i in range(count))
    yield f"%r = scf.for %i = %step to %n step %step iter_args(%t0 = %t) -> {ROW} {{"
    for i in range(count):
        yield f"%v{i} = vector.transfer_read %t{i}[%c{i}], %pad : {ROW}, vector<4xf32>"
        yield f"%w{i} = arith.mulf %v{i}, %v{i} : vector<4xf32>"
        yield f"%t{i + 1} = vector.transfer_write %w{i}, %t{i}[%c{i}] : vector<4xf32>, {ROW}"
    yield f"scf.yield %t{count} : {ROW}\n}}\nreturn %r : {ROW}\n}}"


def view_chain(count: int) -> Iterator[str]:
    """Each view is of the one before, and all are written."""
    yield f"func.func @f(%m0: {VIEW}, %n: index, %x: f32) {{"
    for i in range(count):
        yield f"%m{i + 1} = memref.subview %m{i}[1] [%n] [1] : {VIEW} to {VIEW}"
        yield f"memref.store %x, %m{i + 1}[%n] : {VIEW}"
    yield "return\n}"


def nests(count: int) -> Iterator[str]:
    """Each nest reads the grid that the one before wrote, and all read one more."""
    yield f"func.func @f(%m0: {GRID}, %scale: {GRID}) -> {GRID} {{"
    for i in range(count):
        yield f"%m{i + 1} = memref.alloc() : {GRID}\naffine.for %i = 0 to 16 {{\naffine.for %j = 0 to 16 {{"
        yield f"%x = affine.load %m{i}[%i, %j] : {GRID}\n%y = affine.load %scale[%i, 0] : {GRID}"
        yield f"%z = arith.mulf %x, %y : f32\naffine.store %z, %m{i + 1}[%i, %j] : {GRID}\n}}\n}}"
    yield f"return %m{count} : {GRID}\n}}"


def buffers(count: int) -> Iterator[str]:
    """All are alive at once, in the body of a loop."""
    yield f"func.func @f(%out: {BUFFER}, %n: index, %step: index) {{\nscf.for %i = %step to %n step %step {{"
    for i in range(count):
        yield f"%m{i} = memref.alloc() : {BUFFER}\nmemref.copy %out, %m{i} : {BUFFER} to {BUFFER}"
    for i in range(count):
        yield f"memref.copy %m{i}, %out : {BUFFER} to {BUFFER}"
    yield "}\nreturn\n}"


def nested_buffers(count: int) -> Iterator[str]:
    """Each loop of one nest has a buffer to hoist. The nest is lowered, as indentation is quadratic."""
    yield "func.func @f(%n: index, %step: index, %x: f32) {"
    for i in range(count):
        yield f"scf.for %i{i} = %step to %n step %step {{\n%m{i} = memref.alloc() : {BUFFER}"
        yield f"memref.store %x, %m{i}[%i{i}] : {BUFFER}"
    yield "}\n" * count + "return\n}"


def chosen_buffers(count: int) -> Iterator[str]:
    """Each is a new one or the one before, so the last may be any."""
    yield f"func.func @f(%m0: {BUFFER}, %c: i1) -> {BUFFER} {{"
    for i in range(count):
        yield f"%m{i + 1} = scf.if %c -> {BUFFER} {{\n%new = memref.alloc() : {BUFFER}"
        yield f"memref.copy %m{i}, %new : {BUFFER} to {BUFFER}\nscf.yield %new : {BUFFER}"
        yield f"}} else {{\nscf.yield %m{i} : {BUFFER}\n}}\nmemref.copy %m{i + 1}, %m0 : {BUFFER} to {BUFFER}"
    yield f"return %m{count} : {BUFFER}\n}}"


def passed_buffers(count: int) -> Iterator[str]:
    """Each block passes on its argument or a new buffer."""
    yield f"func.func @f(%m: {BUFFER}, %c: i1) {{\ncf.br ^b0(%m : {BUFFER})"
    for i in range(count):
        yield f"^b{i}(%a{i}: {BUFFER}):\ncf.cond_br %c, ^new{i}, ^b{i + 1}(%a{i} : {BUFFER})"
        yield f"^new{i}:\n%m{i} = memref.alloc() : {BUFFER}\nmemref.copy %a{i}, %m{i} : {BUFFER} to {BUFFER}"
        yield f"cf.br ^b{i + 1}(%m{i} : {BUFFER})"
    yield f"^b{count}(%last: {BUFFER}):\nmemref.copy %last, %m : {BUFFER} to {BUFFER}\nreturn\n}}"


def members(count: int) -> Iterator[str]:
    """Each element of one array on the stack is written and read."""
    yield "llvm.func @f(%s0: i32) -> i32 {\n%one = llvm.mlir.constant(1 : i32) : i32"
    yield f"%all = llvm.alloca %one x !llvm.array<{count} x i32> : (i32) -> !llvm.ptr"
    for i in range(count):
        yield f"%p{i} = llvm.getelementptr %all[0, {i}] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<{count} x i32>"
        yield f"llvm.store %s{i}, %p{i} : i32, !llvm.ptr\n%x{i} = llvm.load %p{i} : !llvm.ptr -> i32"
        yield f"%s{i + 1} = llvm.mul %x{i}, %s0 : i32"
    yield f"llvm.return %s{count} : i32\n}}"


def debug_types(count: int) -> Iterator[str]:
    """The debug types of structs that each point to itself, and twice to an earlier one. Each has a function."""
    yield '#file = #llvm.di_file<"f.c" in "/">\n#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">'
    for i in range(1, count + 1):
        name = f"recId = distinct[{i}]<>"
        yield f"#self{i} = #llvm.di_composite_type<{name}, isRecSelf = true>"
        pointers = (f'#llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p{k}", baseType = {target}>'
                    for k, target in enumerate([f"#self{i}", f"#t{i // 2}", f"#t{i // 2}"]))
        yield (f'#t{i} = #llvm.di_composite_type<{name}, tag = DW_TAG_structure_type, name = "s{i}", '
               f"elements = {commas(pointers)}>")
        yield (f'#f{i} = #llvm.di_subprogram<scope = #file, name = "f{i}", file = #file, '
               f"type = #llvm.di_subroutine_type<types = #t{i}>>")
        yield f'llvm.func @f{i}() {{\nllvm.return\n}} loc(fused<#f{i}>["f.c":{i}:1])'


# The writer, the full size and the flags.
SHAPES = {
    "slice-chain": (slice_chain, 50_000, [*CANONICALIZE, *BUFFERIZE]),
    "updates": (updates, 50_000, [*CANONICALIZE, "--eliminate-empty-tensors", *BUFFERIZE]),
    "versions": (versions, 50_000, [*BUFFERIZE, *DEALLOCATE]),
    "elementwise-chain": (elementwise_chain, 20_000,
                          ["--convert-elementwise-to-linalg", "--linalg-fuse-elementwise-ops"]),
    "products": (products, 1_000, ["--O3"]),
    "transfers": (transfers, 50_000, [*CANONICALIZE, "--loop-invariant-subset-hoisting", *BUFFERIZE]),
    "view-chain": (view_chain, 20_000, [*CANONICALIZE, "--fold-memref-alias-ops", "--expand-strided-metadata"]),
    "nests-fused": (nests, 1_000, ["--affine-loop-fusion", "--affine-scalrep", "--affine-loop-invariant-code-motion"]),
    "nests-tiled": (nests, 1_000, ["--affine-loop-tile", "--affine-parallelize", "--lower-affine"]),
    "buffers": (buffers, 50_000, ["--buffer-loop-hoisting", "--buffer-hoisting", *DEALLOCATE]),
    "nested-buffers": (nested_buffers, 20_000, ["--buffer-loop-hoisting", *DEALLOCATE, "--convert-scf-to-cf"]),
    "chosen-buffers": (chosen_buffers, 20_000, ["--buffer-hoisting", "--promote-buffers-to-stack", *DEALLOCATE]),
    "passed-buffers": (passed_buffers, 20_000, [*DEALLOCATE, "--lower-to-llvm"]),
    "members": (members, 50_000, ["--sroa", "--mem2reg", *CANONICALIZE]),
    "debug-types": (debug_types, 50_000, ["--mlir-print-debuginfo"]),
}
