// flags: --linalg-tile="tile-sizes=2,-1"
// status: 1
// ----- errors -----
mica: error: the option 'tile-sizes' of 'linalg-tile' cannot hold -1
