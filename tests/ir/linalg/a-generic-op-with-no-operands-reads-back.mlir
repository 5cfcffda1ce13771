func.func @f() {
  linalg.generic {indexing_maps = [], iterator_types = []} {
    linalg.yield
  }
  return
}
// unlike MLIR (failure): it prints this, and cannot read it
// ----- output -----
module {
  func.func @f() {
    linalg.generic {indexing_maps = [], iterator_types = []} {
      linalg.yield
    }
    return
  }
}
