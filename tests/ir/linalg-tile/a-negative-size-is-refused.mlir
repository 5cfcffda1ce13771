// flags: --linalg-tile="tile-sizes=2,-1"
// status: 1
