// flags: --linalg-tile="tile-sizes=2,x"
// status: 1
