// The enums and small attributes that instructions, functions and globals carry. Cases have LLVM's numbers.
#include "parts.h"

#define OVERFLOW_FLAGS .cases = "none, nsw = 1, nuw = 2", .separator = ", "
#define AS_I64 .integer_width = 64

static const mica_enum_def enums[] = {
    {MICA_ENUM("llvm.linkage", "How the linker treats a symbol."),
     .cases = "external, available_externally, linkonce, linkonce_odr, weak, weak_odr, appending, internal, private, "
              "extern_weak, common"},
    {MICA_ENUM("llvm.visibility", "Whether other shared objects see or can replace a symbol."), AS_I64,
     .cases = "default, hidden, protected"},
    {MICA_ENUM("llvm.unnamed_addr", "Whether a symbol's address matters, here or anywhere."), AS_I64,
     .cases = "none, local_unnamed_addr, unnamed_addr"},
    {MICA_ENUM("llvm.comdat_kind", "Which of several sections with one key the linker keeps."), AS_I64,
     .cases = "any, exactmatch, largest, nodeduplicate, samesize"},
    {MICA_ENUM("llvm.cconv", "A calling convention."),
     .cases = "ccc, fastcc = 8, coldcc, cc_10, cc_11, anyregcc = 13, preserve_mostcc, preserve_allcc, swiftcc, "
              "cxx_fast_tlscc, tailcc, cfguard_checkcc, swifttailcc, x86_stdcallcc = 64, x86_fastcallcc, arm_apcscc, "
              "arm_aapcscc, arm_aapcs_vfpcc, msp430_intrcc, x86_thiscallcc, ptx_kernelcc, ptx_devicecc, "
              "spir_funccc = 75, spir_kernelcc, intel_ocl_bicc, x86_64_sysvcc, win64cc, x86_vectorcallcc, hhvmcc, "
              "hhvm_ccc, x86_intrcc, avr_intrcc, avr_builtincc = 86, amdgpu_vscc, amdgpu_gscc, amdgpu_cscc = 90, "
              "amdgpu_kernelcc, x86_regcallcc, amdgpu_hscc, msp430_builtincc, amdgpu_lscc, amdgpu_escc, "
              "aarch64_vectorcallcc, aarch64_sve_vectorcallcc, wasm_emscripten_invokecc, amdgpu_gfxcc, m68k_intrcc"},
    {MICA_ENUM("llvm.tailcallkind", "Whether a call may, must or must not reuse its caller's frame."),
     .cases = "none, tail, musttail, notail"},
    {MICA_ENUM("llvm.framePointerKind", "Which functions keep a frame pointer."),
     .cases = "none, non-leaf, all, reserved, non-leaf-no-reserve"},
    {MICA_ENUM("llvm.uwtableKind", "Where a function's unwind table must be exact."), .cases = "none, sync, async"},
    {MICA_ENUM("llvm.mod_ref", "What may be done to some memory."), AS_I64, .cases = "none, read, write, readwrite"},
    {MICA_ENUM("llvm.fastmath", "What arithmetic on floats may assume."), .separator = ", ",
     .cases = "none, nnan = 1, ninf = 2, nsz = 4, arcp = 8, contract = 16, afn = 32, reassoc = 64, fast = 127"},
    {MICA_ENUM("llvm.overflow", "The kinds of wrapping that give poison."), OVERFLOW_FLAGS},
    {MICA_ENUM("llvm.overflow_flags", "The same, as instructions store them."), OVERFLOW_FLAGS, .integer_width = 32},
    {MICA_ENUM("llvm.no_wrap_flags", "What the arithmetic of an address may assume."), .separator = "|",
     .cases = "none, inbounds_flag = 1, nusw = 2, nuw = 4, inbounds = 3", .integer_width = 32},
    {MICA_ENUM("llvm.icmp_predicate", "A comparison of integers or pointers."), AS_I64,
     .cases = "eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge"},
    {MICA_ENUM("llvm.fcmp_predicate", "A comparison of floats. With a NaN those in `o` fail and those in `u` hold."),
     AS_I64, .cases = "_false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, _true"},
    {MICA_ENUM("llvm.ordering", "How an atomic access is ordered with those of other threads."), AS_I64,
     .cases = "not_atomic, unordered, monotonic, acquire = 4, release, acq_rel, seq_cst"},
    {MICA_ENUM("llvm.atomic_op", "What `llvm.atomicrmw` computes."), AS_I64,
     .cases = "xchg, add, sub, _and, nand, _or, _xor, max, min, umax, umin, fadd, fsub, fmax, fmin, uinc_wrap, "
              "udec_wrap, usub_cond, usub_sat, fmaximum, fminimum"},
    {MICA_ENUM("llvm.asm_dialect", "The syntax of inline assembly."), AS_I64, .cases = "att, intel"},
    {0},
};

// `<i32, -1, 5>`
static const mica_attr *parse_range(mica_parser *parser) {
  const mica_type *type = mica_parse_token(parser, "<") ? mica_parse_type(parser) : NULL;
  const mica_attr *bounds[2];
  for (size_t i = 0; i < MICA_COUNT(bounds); i++)
    if (!type || !mica_parse_token(parser, ",") || !(bounds[i] = mica_parse_number(parser, type)))
      return NULL;
  return mica_parse_token(parser, ">") ? mica_attr_get(mica_parser_context(parser), "llvm.constant_range", bounds, 2)
                                       : NULL;
}

static void print_range(mica_printer *printer, const mica_attr *attr) {
  const mica_type *type = mica_attr_type(mica_attr_child(attr, 0));
  mica_print_text(printer, "<");
  mica_print_type(printer, type);
  for (size_t i = 0; i < 2; i++) {
    mica_print_text(printer, ", ");
    if (mica_type_width(type) == 1)
      mica_print_int(printer, -mica_attr_int_value(mica_attr_child(attr, i)));
    else
      mica_print_attr_without_type(printer, mica_attr_child(attr, i));
  }
  mica_print_text(printer, ">");
}

static bool verify_range(const mica_attr *attr, mica_loc loc) {
  return mica_attr_type(mica_attr_child(attr, 0)) == mica_attr_type(mica_attr_child(attr, 1)) ||
         MICA_ERROR_AT(mica_attr_context(attr), loc, "the bounds of a range must have one type");
}

#define BY_NAME .format = "`<` struct(params) `>`"

static const mica_attr_def attrs[] = {
    {MICA_ATTR("llvm.zero", "The value of any type whose bits are all zero.")},
    {MICA_ATTR("llvm.undef", "A value of any type that may be another at each use.")},
    {MICA_ATTR("llvm.poison", "The value of any type that a broken promise gives.")},
    {MICA_ATTR("llvm.constant_range", "The integers from one up to another, which may wrap, as in `<i32, 0, 8>`."),
     .parameters = "lower: int, upper: int", .verify = verify_range, .parse = parse_range, .print = print_range},
    {MICA_ATTR("llvm.memory_effects", "What a function may do to each kind of memory."), BY_NAME,
     .parameters = "other: llvm.mod_ref, argMem: llvm.mod_ref, inaccessibleMem: llvm.mod_ref, errnoMem: llvm.mod_ref, "
                   "targetMem0: llvm.mod_ref, targetMem1: llvm.mod_ref"},
    {MICA_ATTR("llvm.vscale_range", "The bounds of the factor by which scalable vectors grow."), BY_NAME,
     .parameters = "minRange: int, maxRange: int"},
    {MICA_ATTR("llvm.blocktag", "Names a block within its function."), BY_NAME, .parameters = "id: ui32"},
    {MICA_ATTR("llvm.blockaddress", "The address of a block."), BY_NAME,
     .parameters = "function: flat_symbol, tag: #llvm.blocktag"},
    {MICA_ATTR("llvm.dso_local_equivalent", "An address in this shared object that does what a function does."),
     .parameters = "sym: flat_symbol", .format = "$sym"},
    {MICA_ATTR("llvm.address_space", "One of LLVM's address spaces, as the memory space of a builtin type."),
     .parameters = "number: ui32"},
    {MICA_ATTR("llvm.mlir.workgroup_attribution", "The size of the memory that a kernel's workgroup shares."),
     .parameters = "num_elements: int, element_type: type"},
    {0},
};

const mica_dialect_def llvm_attributes_part = {MICA_DIALECT_PART, .enums = enums, .attrs = attrs, .gives_way = true};
