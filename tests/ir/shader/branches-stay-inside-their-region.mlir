// flags: --canonicalize
shader.compute @main(%p: !shader.pointer<i1, device> {shader.binding = 0}) attributes {workgroup_size = array<i32: 1>} {
  %c = shader.load %p : !shader.pointer<i1, device>
  scf.execute_region {
    cf.cond_br %c, ^wait, ^end
  ^wait:
    shader.barrier
    cf.br ^end
  ^end:
    scf.yield
  }
  shader.return
}
// ----- output -----
module {
  shader.compute @main(%arg0: !shader.pointer<i1, device> {shader.binding = 0 : i64}) attributes {workgroup_size = array<i32: 1>} {
    %0 = shader.load %arg0 : !shader.pointer<i1, device>
    scf.execute_region {
      cf.cond_br %0, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      shader.barrier
      cf.br ^bb2
    ^bb2:  // 2 preds: ^bb0, ^bb1
      scf.yield
    }
    shader.return
  }
}
