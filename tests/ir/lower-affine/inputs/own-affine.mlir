irdl.dialect @affine {
  irdl.operation @for {}
}
