// flags: --convert-scf-to-cf
// status: 1
shader.compute @main(%p: !shader.pointer<i1, device> {shader.binding = 0}) attributes {workgroup_size = array<i32: 1>} {
  %c = shader.load %p : !shader.pointer<i1, device>
  scf.if %c {
    shader.barrier
  }
  shader.return
}
// ----- errors -----
<stdin>:5:3: error: 'scf.if' cannot become branches inside 'shader.compute', which holds a single block
  scf.if %c {
  ^
