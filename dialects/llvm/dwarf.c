// The enumerations of DWARF 5 that debug information names, with the extensions that LLVM makes use of.
#include "metadata.h"

const mica_enum_def llvm_dwarf_enums[] = {
    {MICA_ENUM("llvm.dwarf_tag", "What an entry of debug information describes."),
     .cases = "DW_TAG_array_type = 0x1, DW_TAG_class_type, DW_TAG_entry_point, DW_TAG_enumeration_type, "
              "DW_TAG_formal_parameter, DW_TAG_imported_declaration = 0x8, DW_TAG_label = 0xa, "
              "DW_TAG_lexical_block, DW_TAG_member = 0xd, DW_TAG_pointer_type = 0xf, DW_TAG_reference_type, "
              "DW_TAG_compile_unit, DW_TAG_string_type, DW_TAG_structure_type, DW_TAG_subroutine_type = 0x15, "
              "DW_TAG_typedef, DW_TAG_union_type, DW_TAG_unspecified_parameters, DW_TAG_variant, "
              "DW_TAG_common_block, DW_TAG_common_inclusion, DW_TAG_inheritance, DW_TAG_inlined_subroutine, "
              "DW_TAG_module, DW_TAG_ptr_to_member_type, DW_TAG_set_type, DW_TAG_subrange_type, DW_TAG_with_stmt, "
              "DW_TAG_access_declaration, DW_TAG_base_type, DW_TAG_catch_block, DW_TAG_const_type, DW_TAG_constant, "
              "DW_TAG_enumerator, DW_TAG_file_type, DW_TAG_friend, DW_TAG_namelist, DW_TAG_namelist_item, "
              "DW_TAG_packed_type, DW_TAG_subprogram, DW_TAG_template_type_parameter, "
              "DW_TAG_template_value_parameter, DW_TAG_thrown_type, DW_TAG_try_block, DW_TAG_variant_part, "
              "DW_TAG_variable, DW_TAG_volatile_type, DW_TAG_dwarf_procedure, DW_TAG_restrict_type, "
              "DW_TAG_interface_type, DW_TAG_namespace, DW_TAG_imported_module, DW_TAG_unspecified_type, "
              "DW_TAG_partial_unit, DW_TAG_imported_unit, DW_TAG_condition = 0x3f, DW_TAG_shared_type, "
              "DW_TAG_type_unit, DW_TAG_rvalue_reference_type, DW_TAG_template_alias, DW_TAG_coarray_type, "
              "DW_TAG_generic_subrange, DW_TAG_dynamic_type, DW_TAG_atomic_type, DW_TAG_call_site, "
              "DW_TAG_call_site_parameter, DW_TAG_skeleton_unit, DW_TAG_immutable_type, "
              "DW_TAG_GNU_template_template_param = 0x4106, DW_TAG_GNU_template_parameter_pack, "
              "DW_TAG_GNU_formal_parameter_pack, DW_TAG_APPLE_property = 0x4200, DW_TAG_LLVM_ptrauth_type = 0x4300, "
              "DW_TAG_LLVM_annotation = 0x6000"},
    {MICA_ENUM("llvm.dwarf_language", "The language of a source file."),
     .cases = "DW_LANG_C89 = 0x1, DW_LANG_C, DW_LANG_Ada83, DW_LANG_C_plus_plus, DW_LANG_Cobol74, DW_LANG_Cobol85, "
              "DW_LANG_Fortran77, DW_LANG_Fortran90, DW_LANG_Pascal83, DW_LANG_Modula2, DW_LANG_Java, DW_LANG_C99, "
              "DW_LANG_Ada95, DW_LANG_Fortran95, DW_LANG_PLI, DW_LANG_ObjC, DW_LANG_ObjC_plus_plus, DW_LANG_UPC, "
              "DW_LANG_D, DW_LANG_Python, DW_LANG_OpenCL, DW_LANG_Go, DW_LANG_Modula3, DW_LANG_Haskell, "
              "DW_LANG_C_plus_plus_03, DW_LANG_C_plus_plus_11, DW_LANG_OCaml, DW_LANG_Rust, DW_LANG_C11, "
              "DW_LANG_Swift, DW_LANG_Julia, DW_LANG_Dylan, DW_LANG_C_plus_plus_14, DW_LANG_Fortran03, "
              "DW_LANG_Fortran08, DW_LANG_RenderScript, DW_LANG_BLISS, DW_LANG_Kotlin, DW_LANG_Zig, "
              "DW_LANG_Crystal, DW_LANG_C_plus_plus_17 = 0x2a, DW_LANG_C_plus_plus_20, DW_LANG_C17, "
              "DW_LANG_Fortran18, DW_LANG_Ada2005, DW_LANG_Ada2012, DW_LANG_HIP, DW_LANG_Assembly, DW_LANG_C_sharp, "
              "DW_LANG_Mojo, DW_LANG_GLSL, DW_LANG_GLSL_ES, DW_LANG_HLSL, DW_LANG_OpenCL_CPP, "
              "DW_LANG_CPP_for_OpenCL, DW_LANG_SYCL, DW_LANG_Metal = 0x3d, DW_LANG_Ruby = 0x40, DW_LANG_Move, "
              "DW_LANG_Hylo, DW_LANG_Mips_Assembler = 0x8001"},
    {MICA_ENUM("llvm.dwarf_encoding", "How the bits of a basic type are read."),
     .cases = "DW_ATE_address = 0x1, DW_ATE_boolean, DW_ATE_complex_float, DW_ATE_float, DW_ATE_signed, "
              "DW_ATE_signed_char, DW_ATE_unsigned, DW_ATE_unsigned_char, DW_ATE_imaginary_float, "
              "DW_ATE_packed_decimal, DW_ATE_numeric_string, DW_ATE_edited, DW_ATE_signed_fixed, "
              "DW_ATE_unsigned_fixed, DW_ATE_decimal_float, DW_ATE_UTF, DW_ATE_UCS, DW_ATE_ASCII"},
    {MICA_ENUM("llvm.dwarf_convention", "How a debugger calls a function."),
     .cases = "DW_CC_normal = 0x1, DW_CC_program, DW_CC_nocall, DW_CC_pass_by_reference, DW_CC_pass_by_value, "
              "DW_CC_BORLAND_safecall = 0xb0, DW_CC_BORLAND_stdcall, DW_CC_BORLAND_pascal, "
              "DW_CC_BORLAND_msfastcall, DW_CC_BORLAND_msreturn, DW_CC_BORLAND_thiscall, DW_CC_BORLAND_fastcall, "
              "DW_CC_LLVM_vectorcall = 0xc0, DW_CC_LLVM_Win64, DW_CC_LLVM_X86_64SysV, DW_CC_LLVM_AAPCS, "
              "DW_CC_LLVM_AAPCS_VFP, DW_CC_LLVM_IntelOclBicc, DW_CC_LLVM_SpirFunction, DW_CC_LLVM_DeviceKernel, "
              "DW_CC_LLVM_Swift, DW_CC_LLVM_PreserveMost, DW_CC_LLVM_PreserveAll, DW_CC_LLVM_X86RegCall, "
              "DW_CC_LLVM_M68kRTD, DW_CC_LLVM_PreserveNone, DW_CC_LLVM_RISCVVectorCall, DW_CC_LLVM_SwiftTail, "
              "DW_CC_LLVM_RISCVVLSCall"},
    {MICA_ENUM("llvm.dwarf_op", "One step of the stack machine that finds a value."),
     .cases = "DW_OP_addr = 0x3, DW_OP_deref = 0x6, DW_OP_const1u = 0x8, DW_OP_const1s, DW_OP_const2u, "
              "DW_OP_const2s, DW_OP_const4u, DW_OP_const4s, DW_OP_const8u, DW_OP_const8s, DW_OP_constu, "
              "DW_OP_consts, DW_OP_dup, DW_OP_drop, DW_OP_over, DW_OP_pick, DW_OP_swap, DW_OP_rot, DW_OP_xderef, "
              "DW_OP_abs, DW_OP_and, DW_OP_div, DW_OP_minus, DW_OP_mod, DW_OP_mul, DW_OP_neg, DW_OP_not, DW_OP_or, "
              "DW_OP_plus, DW_OP_plus_uconst, DW_OP_shl, DW_OP_shr, DW_OP_shra, DW_OP_xor, DW_OP_bra, DW_OP_eq, "
              "DW_OP_ge, DW_OP_gt, DW_OP_le, DW_OP_lt, DW_OP_ne, DW_OP_skip, DW_OP_lit0, DW_OP_lit1, DW_OP_lit2, "
              "DW_OP_lit3, DW_OP_lit4, DW_OP_lit5, DW_OP_lit6, DW_OP_lit7, DW_OP_lit8, DW_OP_lit9, DW_OP_lit10, "
              "DW_OP_lit11, DW_OP_lit12, DW_OP_lit13, DW_OP_lit14, DW_OP_lit15, DW_OP_lit16, DW_OP_lit17, "
              "DW_OP_lit18, DW_OP_lit19, DW_OP_lit20, DW_OP_lit21, DW_OP_lit22, DW_OP_lit23, DW_OP_lit24, "
              "DW_OP_lit25, DW_OP_lit26, DW_OP_lit27, DW_OP_lit28, DW_OP_lit29, DW_OP_lit30, DW_OP_lit31, "
              "DW_OP_regx = 0x90, DW_OP_fbreg, DW_OP_bregx, DW_OP_piece, DW_OP_deref_size, DW_OP_xderef_size, "
              "DW_OP_nop, DW_OP_push_object_address, DW_OP_call2, DW_OP_call4, DW_OP_call_ref, "
              "DW_OP_form_tls_address, DW_OP_call_frame_cfa, DW_OP_bit_piece, DW_OP_implicit_value, "
              "DW_OP_stack_value, DW_OP_implicit_pointer, DW_OP_addrx, DW_OP_constx, DW_OP_entry_value, "
              "DW_OP_const_type, DW_OP_regval_type, DW_OP_deref_type, DW_OP_xderef_type, DW_OP_convert, "
              "DW_OP_reinterpret, DW_OP_GNU_push_tls_address = 0xe0, DW_OP_LLVM_fragment = 0x1000, "
              "DW_OP_LLVM_convert, DW_OP_LLVM_tag_offset, DW_OP_LLVM_entry_value, DW_OP_LLVM_implicit_pointer, "
              "DW_OP_LLVM_arg, DW_OP_LLVM_extract_bits_sext, DW_OP_LLVM_extract_bits_zext"},
    // The three kinds of inheritance are one bit, as they are in MLIR's text and bytecode.
    {MICA_ENUM("llvm.di_flags", "Properties of a type, member or variable."), .separator = "|", .quotes_flags = true,
     .cases = "Zero, Private, Protected, Public, FwdDecl = 0x4, AppleBlock = 0x8, ReservedBit4 = 0x10, Virtual = 0x20, "
              "Artificial = 0x40, Explicit = 0x80, Prototyped = 0x100, ObjcClassComplete = 0x200, "
              "ObjectPointer = 0x400, Vector = 0x800, StaticMember = 0x1000, LValueReference = 0x2000, "
              "RValueReference = 0x4000, ExportSymbols = 0x8000, SingleInheritance = 0x10000, "
              "MultipleInheritance = 0x10000, VirtualInheritance = 0x10000, "
              "IntroducedVirtual = 0x40000, BitField = 0x80000, NoReturn = 0x100000, TypePassByValue = 0x400000, "
              "TypePassByReference = 0x800000, EnumClass = 0x1000000, Thunk = 0x2000000, NonTrivial = 0x4000000, "
              "BigEndian = 0x8000000, LittleEndian = 0x10000000, AllCallsDescribed = 0x20000000"},
    {MICA_ENUM("llvm.di_subprogram_flags", "Properties of a function."), .separator = "|", .quotes_flags = true,
     .cases = "Virtual = 0x1, PureVirtual = 0x2, LocalToUnit = 0x4, Definition = 0x8, Optimized = 0x10, Pure = 0x20, "
              "Elemental = 0x40, Recursive = 0x80, MainSubprogram = 0x100, Deleted = 0x200, ObjCDirect = 0x800"},
    {MICA_ENUM("llvm.di_emission", "How much debug information a unit gets."),
     .cases = "None, Full, LineTablesOnly, DebugDirectivesOnly"},
    {MICA_ENUM("llvm.di_name_table", "Which index of names a unit gets."), .cases = "Default, GNU, None, Apple"},
    {0},
};
