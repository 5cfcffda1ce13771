#root = #llvm.tbaa_root<id = "C">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, <#int, 4>}>
#second = #llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 4, constant = true>
#scope = #llvm.alias_scope<id = "left", domain = <id = distinct[0]<>, description = "copy">>
#group = #llvm.access_group<id = distinct[1]<>>
#loop = #llvm.loop_annotation<mustProgress = true, unroll = <count = 4 : i32, followupAll = <isVectorized = true>>, parallelAccesses = #group>
llvm.module_flags [#llvm.mlir.module_flag<max, "level", 2 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @spin, count = 9>]>]
llvm.func @spin(%p: !llvm.ptr) attributes {target_features = #llvm.target_features<["+avx2", "-fma"]>} {
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.br ^again
^again:
  %0 = llvm.load %p {tbaa = [#second], alias_scopes = [#scope], access_groups = [#group], llvm.mmra = #llvm.mmra_tag<"a":"b">} : !llvm.ptr -> i32
  llvm.br ^again {loop_annotation = #loop}
}
// ----- output -----
#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "copy">
#loop_annotation = #llvm.loop_annotation<isVectorized = true>
#mmra_tag = #llvm.mmra_tag<"a":"b">
#tbaa_root = #llvm.tbaa_root<id = "C">
#alias_scope = #llvm.alias_scope<id = "left", domain = #alias_scope_domain>
#loop_unroll = #llvm.loop_unroll<count = 4 : i32, followupAll = #loop_annotation>
#loop_annotation1 = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true, parallelAccesses = #access_group>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "pair", members = {<#tbaa_type_desc, 0>, <#tbaa_type_desc, 4>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc, offset = 4, constant = true>
module {
  llvm.module_flags [#llvm.mlir.module_flag<max, "level", 2 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @spin, count = 9>]>]
  llvm.func @spin(%arg0: !llvm.ptr) attributes {target_features = #llvm.target_features<["+avx2", "-fma"]>} {
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %0 = llvm.load %arg0 {access_groups = [#access_group], alias_scopes = [#alias_scope], llvm.mmra = #mmra_tag, tbaa = [#tbaa_tag]} : !llvm.ptr -> i32
    llvm.br ^bb1 {loop_annotation = #loop_annotation1}
  }
}
