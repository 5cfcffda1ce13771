// flags: --linalg-tile="tile-sizes=4 pad" --canonicalize
func.func @f(%out: tensor<?xindex>) -> tensor<?xindex> {
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : tensor<?xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<?xindex>
  return %result : tensor<?xindex>
}
