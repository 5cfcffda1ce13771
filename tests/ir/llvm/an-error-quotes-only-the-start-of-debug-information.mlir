// status: 1
// Spelt out, the last type would have 2^40 parts.
#t0 = #llvm.di_null_type
#t1 = #llvm.di_derived_type<baseType = #t0, extraData = #t0>
#t2 = #llvm.di_derived_type<baseType = #t1, extraData = #t1>
#t3 = #llvm.di_derived_type<baseType = #t2, extraData = #t2>
#t4 = #llvm.di_derived_type<baseType = #t3, extraData = #t3>
#t5 = #llvm.di_derived_type<baseType = #t4, extraData = #t4>
#t6 = #llvm.di_derived_type<baseType = #t5, extraData = #t5>
#t7 = #llvm.di_derived_type<baseType = #t6, extraData = #t6>
#t8 = #llvm.di_derived_type<baseType = #t7, extraData = #t7>
#t9 = #llvm.di_derived_type<baseType = #t8, extraData = #t8>
#t10 = #llvm.di_derived_type<baseType = #t9, extraData = #t9>
#t11 = #llvm.di_derived_type<baseType = #t10, extraData = #t10>
#t12 = #llvm.di_derived_type<baseType = #t11, extraData = #t11>
#t13 = #llvm.di_derived_type<baseType = #t12, extraData = #t12>
#t14 = #llvm.di_derived_type<baseType = #t13, extraData = #t13>
#t15 = #llvm.di_derived_type<baseType = #t14, extraData = #t14>
#t16 = #llvm.di_derived_type<baseType = #t15, extraData = #t15>
#t17 = #llvm.di_derived_type<baseType = #t16, extraData = #t16>
#t18 = #llvm.di_derived_type<baseType = #t17, extraData = #t17>
#t19 = #llvm.di_derived_type<baseType = #t18, extraData = #t18>
#t20 = #llvm.di_derived_type<baseType = #t19, extraData = #t19>
#t21 = #llvm.di_derived_type<baseType = #t20, extraData = #t20>
#t22 = #llvm.di_derived_type<baseType = #t21, extraData = #t21>
#t23 = #llvm.di_derived_type<baseType = #t22, extraData = #t22>
#t24 = #llvm.di_derived_type<baseType = #t23, extraData = #t23>
#t25 = #llvm.di_derived_type<baseType = #t24, extraData = #t24>
#t26 = #llvm.di_derived_type<baseType = #t25, extraData = #t25>
#t27 = #llvm.di_derived_type<baseType = #t26, extraData = #t26>
#t28 = #llvm.di_derived_type<baseType = #t27, extraData = #t27>
#t29 = #llvm.di_derived_type<baseType = #t28, extraData = #t28>
#t30 = #llvm.di_derived_type<baseType = #t29, extraData = #t29>
#t31 = #llvm.di_derived_type<baseType = #t30, extraData = #t30>
#t32 = #llvm.di_derived_type<baseType = #t31, extraData = #t31>
#t33 = #llvm.di_derived_type<baseType = #t32, extraData = #t32>
#t34 = #llvm.di_derived_type<baseType = #t33, extraData = #t33>
#t35 = #llvm.di_derived_type<baseType = #t34, extraData = #t34>
#t36 = #llvm.di_derived_type<baseType = #t35, extraData = #t35>
#t37 = #llvm.di_derived_type<baseType = #t36, extraData = #t36>
#t38 = #llvm.di_derived_type<baseType = #t37, extraData = #t37>
#t39 = #llvm.di_derived_type<baseType = #t38, extraData = #t38>
#t40 = #llvm.di_derived_type<baseType = #t39, extraData = #t39>
"llvm.intr.dbg.label"() <{label = #t40}> : () -> ()
// unlike MLIR (endless): it spells the whole attribute.
// ----- errors -----
<stdin>:44:1: error: 'llvm.intr.dbg.label' has #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_null_type, extraData = #llvm.di_null_type>, extraData = #llvm.di_derived_type<baseType = #llvm.di_null_type, extraData = #llvm.di_null_type>>, extraData = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_null_type, extraData = #llvm.di_null_type>, extraData = #llvm.di_derived_type<baseType = #llvm.di_null_type, extraData = #llvm.di_null_type>>>, extraData = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_derived_type<baseType = #llvm.di_null_type, extraData = #llvm.di_null_type>, extraData = #llvm.di_derived_type<baseType = #llvm.di_null_type, extraData = #llvm.di_null_type>>, extraData = #llvm.di_derived_type<... for its attribute 'label', which must be #llvm.di_label
"llvm.intr.dbg.label"() <{label = #t40}> : () -> ()
^
